"""Answers that are the letters of options: one, several, or all of them in an order."""

import re
from functools import cached_property

from exercises.checker import Reading
from exercises.checker.read import Formula
from exercises.questions.kinds.kind import Kind
from exercises.questions.model import Mistake, PartKey


def letters_in(text: str) -> list[str]:
    return list(re.sub(r"\band\b|\bthen\b|->|[\s,;.()\[\]{}→]", "", text[:200].lower()))


class Picked(Kind):
    @cached_property
    def letters(self) -> list[str]:
        return letters_in(self.response)

    @cached_property
    def offered(self) -> list[str]:
        return [choice["id"] for choice in self.part["choices"]]

    def _reading(self, fits: bool, wanted: str) -> Reading:
        if fits and len(set(self.letters)) == len(self.letters) and set(self.letters) <= set(self.offered):
            return Reading(r",\ ".join(rf"\text{{{letter.upper()}}}" for letter in self.letters))
        return Reading(message=f"Give {wanted} of the letters {', '.join(self.offered).upper()}.")

    def matches(self, answer: Formula) -> bool:
        return self.letters == letters_in(str(answer))


class Choice(Picked):
    def reading(self) -> Reading:
        return self._reading(len(self.letters) == 1, "one")


class Order(Picked):
    def reading(self) -> Reading:
        return self._reading(len(self.letters) == len(self.offered), "in order, once each, all")


class Multi(Picked):
    def reading(self) -> Reading:
        return self._reading(bool(self.letters), "one or more")

    def matches(self, answer: Formula) -> bool:
        return set(self.letters) == set(letters_in(str(answer)))

    def mistake_made(self, key: PartKey) -> Mistake | None:
        """Also among other slips: the mistake that explains the most of them."""
        right = set(letters_in(key["key"]))
        slips = right ^ set(self.letters)
        known = [(right ^ set(letters_in(mistake["answer"])), mistake) for mistake in key["mistakes"]]
        made = [(len(its), mistake) for its, mistake in known if its <= slips]
        return max(made, key=lambda pair: pair[0])[1] if made else None
