"""Versions of a problem set's questions, made apart from any that a student is given."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from exercises.exports.formats import check_size
from exercises.exports.quiz import different_versions
from exercises.questions.model import Question
from lossquiz.problemsets import library
from lossquiz.problemsets.models import Item, ProblemSet
from lossquiz.refusal import Refusal


def items_of(problem_set: ProblemSet) -> tuple[list[Item], list[str]]:
    """The items to export, and a note on each that is left out."""
    items = list(problem_set.items.all())
    if not items:
        raise Refusal("This problem set has no questions to export.")
    return items, []


def require_room(questions: int, versions: int, most: int) -> None:
    try:
        check_size(questions, versions, most)
    except ValueError as error:
        raise Refusal(str(error)) from None


def versions_of(item: Item, seeds: Iterator[int], count: int, unlike: Collection[str] = ()) -> Sequence[Question]:
    try:
        make = partial(
            library.family(item.family).generate,
            level=item.level,
            options=item.options,
            notation=item.problem_set.course.notation,
        )
        return different_versions(make, seeds, count, unlike)
    except (ValueError, RuntimeError) as error:
        raise Refusal(f"Question {item.position}, {item.title}, could not be made. {error}") from None
