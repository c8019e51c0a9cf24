"""Reads the answers that a form sends, and holds them to the one limit on their length."""

from collections.abc import Iterable, Mapping

from django.http import HttpRequest

from exercises.questions.model import OpenPart
from lossquiz.core.refusal import Refusal

LONGEST_ANSWER = 20_000


def posted_texts(request: HttpRequest, name: str) -> list[str]:
    """A field's values, with line ends as a script reads them from the box."""
    return [text.replace("\r\n", "\n") for text in request.POST.getlist(name)]


def posted_answers(request: HttpRequest, parts: Iterable[OpenPart]) -> dict[str, str]:
    """What stands in each part's box, by the part's id. Ticked options are joined by commas."""
    return {part["id"]: ", ".join(posted_texts(request, part["id"])) for part in parts}


def filled(answers: Mapping[str, str]) -> dict[str, str]:
    return {part: text for part, text in answers.items() if text.strip()}


def storable(answers: Mapping[str, str]) -> dict[str, str]:
    """The answers as they are stored. Refuses them all if one is too long."""
    if any(len(text) > LONGEST_ANSWER for text in answers.values()):
        raise Refusal(f"An answer is longer than {LONGEST_ANSWER:,} characters, so nothing was saved.", 413)
    # PostgreSQL cannot store NUL. The mark that stands in for it is just as unreadable.
    return {part: text.replace("\0", "\N{REPLACEMENT CHARACTER}") for part, text in answers.items()}


def answers_to_mark(posted: Mapping[str, str]) -> dict[str, str]:
    """The boxes that were filled in, of which there must be one."""
    if answers := storable(filled(posted)):
        return answers
    raise Refusal("Answer at least one part." if len(posted) > 1 else "Give an answer first.")
