"""From an item and a student to a question and its key, and back to that key after a correction."""

import hmac
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from string import ascii_lowercase
from typing import TypedDict

from exercises.checker.evaluation import Values
from exercises.kinds import kind_of
from exercises.questions.model import Content, OpenPart, Part, key_of, without_key
from exercises.questions.model import Question as Generated
from exercises.questions.notation import NOTATIONS
from lossquiz.assessment.problemsets.models import Assignment, Dataset, Item, Key, Question
from lossquiz.core.refusal import Refusal

JUSTIFICATION = "justification"
SAMPLES, MOST_PLACES = 10, 10


class Correction(TypedDict, total=False):
    """An instructor's change to one part, for every student."""

    places: int
    key: str  # for a number, a formula in the question's data


def seed_for(item: Item, *place: object) -> int:
    text = "/".join(map(str, (item.pk, *place)))
    return int.from_bytes(hmac.digest(item.problem_set.secret.encode(), text.encode(), "sha256"))


def generate(
    item: Item, seed: int, notation: str | None = None, corrections: Mapping[str, Correction] | None = None
) -> Generated:
    """The item's question for a seed, with its written part and the instructor's corrections."""
    notation = notation or item.problem_set.course.full_notation
    made = item.source.generate(seed, item.level, item.options, notation)
    _correct(made, item.corrections if corrections is None else corrections)
    made["parts"] += written_part(item)
    return made


def written_part(item: Item) -> list[Part]:
    """The part that the instructor added for staff to mark, if any."""
    prompt = item.justification
    return [Part(id=JUSTIFICATION, kind="written", prompt=prompt, key="", mistakes=[])] if prompt else []


def _correct(made: Content, corrections: Mapping[str, Correction]) -> None:
    for letter, part in zip(ascii_lowercase, made["parts"], strict=False):
        correction = corrections.get(part["id"], {})
        if "places" in correction:
            part["places"] = correction["places"]
        if "key" in correction:
            with suppress(ValueError):  # a rare version that it does not fit keeps its own key
                part["key"] = _own_key(correction["key"], part, made)
                note = f"\n\nThe key to ({letter}) was corrected to ${kind_of(part).typeset(part['key'])}$."
                made["solution"] = made["solution"].removesuffix(note) + note


def draw(item: Item, assignment: Assignment, purpose: str, number: int) -> Key:
    """Samples a student's question, and gives its unsaved key, with the question and dataset."""
    made = generate(item, seed_for(item, assignment.pk, purpose, number))
    question = Question(
        item=item,
        student_id=assignment.member.user_id,
        assignment=assignment,
        purpose=purpose,
        number=number,
        dataset=Dataset(series=made["data"], headings=made["headings"]),
        notation=item.problem_set.course.full_notation,
        text=made["text"],
        given=made["given"],
        figures=made["figures"],
        parts=[without_key(part) for part in made["parts"]],
        hint_count=len(made["hints"]),
    )
    return _key(question, made)


def keyed_parts(question: Question, key: Key) -> dict[str, Part]:
    """The parts with their keys. None is marked more tightly than its box asked."""
    parts = {}
    for asked in question.parts:
        parts[asked["id"]] = part = asked | key.parts[asked["id"]]
        if asked.get("places") is not None and (part["places"] is None or part["places"] > asked["places"]):
            part["places"] = asked["places"]
    return parts


def key_again(
    question: Question, stored: Key, corrections: Mapping[str, Correction] | None, *, asks_the_same: bool = False
) -> tuple[Key, bool]:
    """The unsaved key that the question has today, and whether all of it could be made anew.

    A part that is no longer asked in the words that the student saw keeps its stored key, with any corrections, unless
    the instructor says that it `asks_the_same`.
    """
    made = _made_again(question, corrections)
    old = _as_stored(question, stored)
    _correct(old, question.item.corrections if corrections is None else corrections)
    if made is None:
        return _key(question, old), False
    kept = {
        was["id"]
        for was, now in zip(old["parts"], made["parts"], strict=True)
        if now["key"] != was["key"] and (made["text"], *_wording(now)) != (old["text"], *_wording(was))
    }
    if asks_the_same or not kept:
        return _key(question, made), True
    old["parts"] = [was if was["id"] in kept else now for was, now in zip(old["parts"], made["parts"], strict=True)]
    return _key(question, old), False


def _made_again(question: Question, corrections: Mapping[str, Correction] | None) -> Content | None:
    """The question made again from its seed, or None if the family no longer makes it."""
    item = question.item
    seed = seed_for(item, question.assignment_id, question.purpose, question.number)
    found = None
    # The wording may have changed since. A question from 0.1.0 does not record its letters.
    for notation in [question.notation] if question.notation else NOTATIONS:
        made = generate(item, seed, notation, corrections)
        if (made["data"], made["given"]) == (question.dataset.series, question.given) and _asks(made, question):
            if [made["text"], *map(_wording, made["parts"])] == [question.text, *map(_wording, question.parts)]:
                return made
            found = found or made
    return found


def _as_stored(question: Question, key: Key) -> Content:
    return Content(
        text=question.text,
        data=question.dataset.series,
        headings=question.dataset.headings,
        given=question.given,
        figures=question.figures,
        parts=[part | key.parts[part["id"]] for part in question.parts],
        hints=key.hints,
        solution=key.solution,
        solution_figures=key.figures,
    )


def _wording(part: OpenPart) -> tuple[str, str | None]:
    return part["prompt"], part.get("label")


def _asks(made: Content, question: Question) -> bool:
    """Whether the parts are answered in the same terms, however they are worded."""
    return [kind_of(part).terms for part in made["parts"]] == [kind_of(part).terms for part in question.parts]


def _key(question: Question, made: Content) -> Key:
    keys = {}
    for part, asked in zip(made["parts"], question.parts, strict=True):
        tolerance = {"places": part.get("places")} if part.get("places") != asked.get("places") else {}
        keys[part["id"]] = {**key_of(part), **tolerance}
    hints, solution, figures = made["hints"], made["solution"], made["solution_figures"]
    return Key(question=question, parts=keys, hints=hints, solution=solution, figures=figures)


def samples(item: Item) -> list[Generated]:
    """Versions that no student has, without the corrections."""
    return [generate(item, seed_for(item, "sample", number), corrections={}) for number in range(SAMPLES)]


def require_sound(item: Item, corrections: Mapping[str, Correction]) -> None:
    versions = samples(item)
    for id, correction in corrections.items():
        found = [(part, made) for made in versions for part in made["parts"] if part["id"] == id]
        if not found:
            raise Refusal(f"This question has no part {id[:40]!r}.")
        for part, made in found:
            if "places" in correction and not ("places" in part and 0 <= correction["places"] <= MOST_PLACES):
                raise Refusal(f"The decimal places are for a numeric part, and from 0 to {MOST_PLACES}.")
            try:
                if "key" in correction:
                    _own_key(correction["key"], part, made)
            except ValueError as error:
                raise Refusal(f"The key for {id} cannot be used. {error}") from None


def _own_key(formula: str, part: Part, made: Content) -> str:
    """The key that a corrected formula gives this version of the part. Raises `ValueError` if it gives none."""
    return kind_of(part).corrected_key(formula, numbers_in(made["data"], made["given"]))


def numbers_in(series: Mapping[str, list[str]], given: Mapping[str, str]) -> Values:
    """The values that a corrected key may name."""
    found: dict[str, Fraction | list[Fraction]] = {}
    for name, value in {**given, **series}.items():
        with suppress(ValueError):
            if name.isalnum():
                found[name] = Fraction(value) if isinstance(value, str) else list(map(Fraction, value))
    return found
