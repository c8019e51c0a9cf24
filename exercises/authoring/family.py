"""An authored question as a family, like any in the catalogue."""

import logging
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

from exercises.authoring import own_data
from exercises.authoring.definitions import Definition, FromLoss, OnData, Reworded, WithWording
from exercises.authoring.faults import Fault
from exercises.authoring.loss import version as from_loss
from exercises.authoring.loss.subject import Subject
from exercises.authoring.loss.working import Working
from exercises.authoring.reworded import version as reworded
from exercises.authoring.streams import Streams
from exercises.authoring.template import version as from_template
from exercises.families import USUAL_LEVEL, Family
from exercises.families.shared.draw import Draw, measured_readings
from exercises.figures import to_svg
from exercises.kinds import kind_of
from exercises.markup import fault_in
from exercises.questions.model import Content, Question
from exercises.questions.notation import USUAL, in_notation
from exercises.questions.selftest import figures_of, sentences_of

TESTED_SEEDS = range(1, 201)
TOPIC = "Your own questions"
SUMMARIES = {
    "loss": "Derived from a loss.",
    "template": "Written as a template.",
    "data": "Asked of your own data.",
    "reworded": "A built-in question in your words.",
}
_SAME = "The question is the same at every level."


@dataclass(frozen=True)
class Authored(Family):
    keeps_letters: bool  # a template is in its author's own notation already
    own_words: tuple[str, ...] = ()  # the author's texts, into which no course's words are put

    def generate(
        self, seed: int, level: int = USUAL_LEVEL, options: Mapping[str, str] = {}, notation: str = USUAL
    ) -> Question:
        """A seed's question. One with a fault too rare for the self-test gets a version that passed it."""
        self.check(level, options)
        try:
            made = self.version(seed, notation)
        except Fault:
            made = self.version(TESTED_SEEDS[seed % len(TESTED_SEEDS)], notation)
        return {**made, "seed": seed, "level": level}

    def version(self, seed: int, notation: str = USUAL) -> Question:
        """Makes one version. Even an error of ours is raised as a `Fault`, to leave the user a way on."""
        try:
            made = super().generate(seed)
            return _fit_to_show(made if self.keeps_letters else in_notation(made, notation, self.own_words))
        except Fault:
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("An authored question failed on a seed")
            raise Fault("This version could not be made. The fault is ours, and is in the log.") from error


def _fit_to_show(made: Question) -> Question:
    unfit = Fault("With these numbers the wording or the figure cannot be shown.")
    try:
        keys = [f"${key}$" for part in made["parts"] if (key := kind_of(part).typeset(part["key"]))]
        for figure in figures_of(made):
            to_svg(figure)
    except (ValueError, ArithmeticError):
        raise unfit from None
    in_lines = (fault_in(each, has_paragraphs=False) for each in [*sentences_of(made), *keys])
    if fault_in(made["text"]) or fault_in(made["solution"]) or any(in_lines):
        raise unfit
    return made


def family_of(id: str, definition: Definition, working: Working | None) -> Authored:
    """The family that makes a definition's versions. One from a loss needs its `working`."""
    maker: Callable[[Streams], Content]
    if isinstance(definition, FromLoss):
        assert working is not None
        maker = partial(from_loss.make, definition, Subject.of(definition), working)
    elif isinstance(definition, OnData):
        maker = partial(own_data.make, definition)
    elif isinstance(definition, Reworded):
        maker = partial(reworded.make, definition)
    else:
        maker = partial(from_template.make, definition)

    def make(draw: Draw) -> Content:
        with nullcontext() if isinstance(definition, Reworded) else measured_readings():
            return maker(Streams(draw))

    summary, levels = SUMMARIES[definition.kind], (_SAME, _SAME, _SAME)
    own = (
        (definition.setting, definition.x_heading, definition.y_heading) if isinstance(definition, WithWording) else ()
    )
    is_template = definition.kind == "template"
    return Authored(id, definition.title, summary, TOPIC, levels, {}, make, is_template, tuple(filter(None, own)))
