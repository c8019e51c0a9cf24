"""The kinds whose answer is the letters of options: one, several, or all of them in an order."""

import re
from collections.abc import Iterator, Sequence

from exercises.checker import Reading
from exercises.checker.read import Formula
from exercises.figures import Figure, drawing_of
from exercises.kinds.kind import Kind
from exercises.kinds.part import Choice, Part
from exercises.kinds.tasks import PART_CREDIT, Option, Options, Order


class PartWithOptions(Part):
    choices: list[Choice]


def letters_in(text: str) -> list[str]:
    return list(re.sub(r"\band\b|\bthen\b|->|[\s,;.()\[\]{}→]", "", text[:200].lower()))


def _in_words(option: Choice) -> str:
    figure = option.get("figure")
    return figure.get("title", figure["description"]) if figure else option["text"]


class Lettered(Kind):
    part: PartWithOptions
    open_fields = ("choices",)
    has_options = True

    @property
    def options(self) -> Sequence[Choice]:
        return self.part["choices"]

    @property
    def figures(self) -> Sequence[Figure]:
        return [{**each["figure"], "title": each["text"]} for each in self.options if "figure" in each]

    def read_letters(self, text: str, fewest: int, most: int, wanted: str) -> Reading:
        letters = letters_in(text)
        if fewest <= len(letters) == len(set(letters)) <= most and self.chosen(text):
            return Reading(r",\ ".join(rf"\text{{{letter.upper()}}}" for letter in letters))
        offered = ", ".join(option["id"] for option in self.options)
        return Reading(message=f"Give {wanted} of the letters {offered.upper()}.")

    def matches(self, text: str, answer: Formula) -> bool:
        return letters_in(text) == letters_in(str(answer))

    def chosen(self, text: str) -> Sequence[Choice]:
        letters, offered = letters_in(text), {option["id"]: option for option in self.options}
        are_options = offered.keys() >= set(letters) and len(letters) <= len(offered)
        return [offered[letter] for letter in letters] if are_options else []

    def order_task(self, change: str) -> Order:
        """A list of letters to pick from for each place in the key."""
        key = self.chosen(self.part["key"])
        places = [[Option(each["id"].upper(), each == right) for each in self.options] for right in key]
        return Order(places, instruction="Pick a letter for each place.", change=change, loose=self.part["mistakes"])

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if len({str(drawing_of(each["figure"])) if "figure" in each else each["text"] for each in self.options}) < len(
            self.options
        ):
            yield "two options are the same."


class Ticked(Lettered):
    """Options that are ticked, so their order says nothing."""

    def ticked(self, text: str) -> list[Choice]:
        letters = letters_in(text)
        return [option for option in self.options if option["id"] in letters]

    def as_posted(self, text: str) -> str:
        return ", ".join(option["id"] for option in self.ticked(text))

    def differences(self, verb: str, text: str, other: str) -> list[str]:
        """Names the options that only the text ticks. It goes by their wording, since letters are shuffled."""
        return sorted(f"{verb} “{_in_words(each)}”" for each in self.ticked(text) if each not in self.ticked(other))

    def in_words(self, answer: str) -> str:
        return "; ".join(f"{option['id'].upper()}. {option['text']}" for option in self.ticked(answer))

    def options_task(self, *, several: bool) -> Options:
        right = set(letters_in(self.part["key"]))
        feedback, loose = dict[str, str](), []
        for mistake in self.part["mistakes"]:
            ticked = set(letters_in(mistake["answer"]))
            # Feedback shows for an option that is ticked, so it cannot speak of one that is left out.
            if len(ticked - right) == 1 and (ticked > right or not several):
                feedback.setdefault((ticked - right).pop(), mistake["feedback"])
            else:
                loose.append(mistake)
        options = [Option(each["text"], each["id"] in right, feedback.get(each["id"], "")) for each in self.options]
        return Options(options, several, change=PART_CREDIT if several else "", loose=loose)
