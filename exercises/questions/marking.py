"""Marks one response to one part, and names the mistake where it is a known one."""

from collections.abc import Callable
from dataclasses import dataclass

from exercises.answers import Spec, check, matches
from exercises.questions.model import OpenPart, PartKey


@dataclass(frozen=True)
class Marking:
    verdict: str
    message: str = ""
    read_as: str = ""
    revealed: str = ""  # feedback that gives the key away, and so waits for the solution
    mistake: str = ""


def mark(part: OpenPart, key: PartKey, response: str) -> Marking:
    if part["kind"] == "choice":
        return _mark_choice(part, key, response.strip())
    result = check(Spec.of({**part, "key": key["key"]}), response)
    marking = Marking(result.verdict, result.message, result.read_as, result.revealed)
    return _name_mistake(marking, key, lambda answer: matches(Spec.of({**part, "key": answer}), response))


def _mark_choice(part: OpenPart, key: PartKey, response: str) -> Marking:
    offered = [choice["id"] for choice in part["choices"]]
    if response not in offered:
        return Marking("invalid", f"Choose one of the options: {', '.join(offered)}.")
    marking = Marking("correct" if response == key["key"] else "incorrect")
    return _name_mistake(marking, key, lambda answer: answer == response)


def _name_mistake(marking: Marking, key: PartKey, was_given: Callable[[str], bool]) -> Marking:
    if marking.verdict == "incorrect":
        for mistake in key["mistakes"]:
            if was_given(mistake["answer"]):
                return Marking("incorrect", mistake["feedback"], marking.read_as, mistake=mistake["id"])
    return marking
