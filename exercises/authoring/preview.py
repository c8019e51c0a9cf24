"""A few versions of a question that is still being written."""

import math
import time
from contextlib import suppress
from typing import NamedTuple

from exercises.authoring.definitions import Definition, FromLoss, Reworded, Template
from exercises.authoring.family import family_of
from exercises.authoring.faults import Fault
from exercises.authoring.loss.subject import Subject
from exercises.authoring.loss.waiting import working_within
from exercises.authoring.loss.working import Working
from exercises.authoring.reworded.version import names_in
from exercises.authoring.selftest import try_version
from exercises.authoring.streams import Streams
from exercises.authoring.template.values import drawn
from exercises.authoring.template.wording import Wording
from exercises.families.shared.draw import USUAL_LEVEL, Draw
from exercises.questions.model import Question

VERSIONS = 5
LEFT_OUT = "A part is left out. Check that no other prompt needs what it said. The hints and solution still cover it."


class Version(NamedTuple):
    seed: int
    question: Question | None
    faults: list[Fault]


class Preview(NamedTuple):
    versions: list[Version]
    values: dict[str, str]  # that can be named, in the first version
    notes: list[str]
    pieces: dict[str, dict[str, str]] = {}  # of a reworded question's original, by place and name

    @property
    def varying(self) -> list[str]:
        """The parts whose keys are not the same in all these versions."""
        keys: dict[str, set[str]] = {}
        for part in (part for version in self.versions if version.question for part in version.question["parts"]):
            keys.setdefault(part["id"], set()).add(part["key"])
        return [id for id in keys if len(keys[id]) > 1]


def preview(definition: Definition, seed: int, notation: str, seconds: float | None = None) -> Preview | None:
    """Makes versions from this seed on, for about these seconds. `None` while a loss is being derived."""
    working, notes = None, []
    if isinstance(definition, FromLoss):
        try:
            if (working := working_within(Subject.of(definition), seconds)) is None:
                return None
        except Fault as fault:
            return Preview([Version(seed, None, [fault])], {}, [])
        notes = _notes(definition, working)
    family, versions, end = family_of("", definition, working), [], time.thread_time() + (seconds or math.inf)
    for each in range(seed, seed + VERSIONS):
        made, faults = try_version(family, definition, each)
        versions.append(Version(each, made and family.version(each, notation), faults))
        # The others would repeat the fault of a first version that cannot be made.
        if not versions[0].question or time.thread_time() > end:
            break
    if isinstance(definition, Reworded):
        values, pieces = names_in(definition, _streams(seed))
        return Preview(versions, values, [LEFT_OUT] * bool(definition.left_out), pieces)
    return Preview(versions, _values(definition, seed) if isinstance(definition, Template) else {}, notes)


def _notes(definition: FromLoss, working: Working) -> list[str]:
    derived = {part["id"].partition("-")[0] for part in working["parts"]}
    names = {"risk": "the risk", "slope": "its slope", "condition": "the condition for a minimum"}
    notes = [f"{working['note']} The numeric parts are offered instead."] if working["note"] else []
    if missing := [name for asked, name in names.items() if asked in definition.asks and asked not in derived]:
        cause = "the loss is in pieces" if working["domain"] else "where the loss has a value depends on the data"
        notes.append(f"No formula is asked for {' or '.join(missing)}, because {cause}.")
    return notes


def _streams(seed: int) -> Streams:
    return Streams(Draw(seed, USUAL_LEVEL, {}, {}))


def _values(template: Template, seed: int) -> dict[str, str]:
    with suppress(ValueError):
        scope = drawn(template, _streams(seed))
        return {name: Wording(scope).filled("{{" + name + "}}") for name in [*scope.values, *scope.functions]}
    return {}
