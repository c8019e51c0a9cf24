"""Versions of a problem set's questions, made apart from any that a student is given."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from exercises.exports.formats import check_size
from exercises.exports.quiz import different_versions
from exercises.kinds import kind_of
from exercises.questions.model import Content
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.assessment.problemsets.sampling import generate
from lossquiz.core.refusal import Refusal, as_refusal

Progress = Callable[[int], object]  # is told how many of the questions are made


def counted(items: Sequence[Item], progress: Progress | None) -> Iterator[Item]:
    for made, item in enumerate(items, start=1):
        yield item
        if progress:
            progress(made)


def items_of(problem_set: ProblemSet) -> tuple[list[Item], list[str]]:
    """The items to export, and a note on each that is left out."""
    items = list(problem_set.items.all())
    kept = [item for item in items if not item.dropped]
    if not kept:
        raise Refusal("This problem set has no questions to export.")
    return kept, [f"{_named(item)} was dropped, so it is left out." for item in items if item.dropped]


def require_room(questions: int, versions: int, most: int) -> None:
    with as_refusal():
        check_size(questions, versions, most)


def versions_of(item: Item, seeds: Iterator[int], count: int, unlike: Collection[str] = ()) -> list[Content]:
    try:
        return different_versions(partial(_version, item), seeds, count, unlike)
    except (ValueError, RuntimeError) as error:
        raise Refusal(f"{_named(item)} could not be made. {error}") from None


def _version(item: Item, seed: int) -> Content:
    """One version of the item, without the named mistakes that a correction has made right."""
    made = generate(item, seed)
    for part in made["parts"]:
        if part["id"] in item.corrections:
            matches = kind_of(part).matches
            part["mistakes"] = [each for each in part["mistakes"] if not matches(each["answer"], part["key"])]
    return made


def _named(item: Item) -> str:
    return f"Question {item.position}, {item.title},"
