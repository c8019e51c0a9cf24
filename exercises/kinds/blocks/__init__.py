"""A proof in words, made by picking blocks and putting them in any order that their dependencies allow."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NotRequired

from exercises.checker import Reading
from exercises.checker.read import Formula
from exercises.kinds import tasks
from exercises.kinds.blocks.making import authored
from exercises.kinds.blocks.proofs import Proofs, luck
from exercises.kinds.editor import Editor, Field
from exercises.kinds.kind import Marking, OnPaper
from exercises.kinds.shared.credit import beyond_chance
from exercises.kinds.shared.options import Lettered, PartWithOptions, letters_in
from exercises.verdicts import Verdict

BEST_ODDS = Fraction(1, 50)  # that a guess may have
FOLLOWS, DOES_NOT = "+", "x"  # the marks of blocks
ONE_ORDER = (
    "Students pick a block for each place, so they see how many are needed. Each right place earns a share,"
    " and no feedback names the first block that does not follow."
)
MANY_ORDERS = "Its blocks have several right orders, which an LMS cannot mark, so it is an essay that you mark by hand."
STEPS_HELP = (
    "One a line, in a right order. Each rests on the one before, unless it ends as in [after 1, 3] or [after nothing]."
    " Mistakes are the blocks that do not belong."
)


class BlocksPart(PartWithOptions):
    """The key is one proof. A mistake's answer is the letter of a block that belongs in none."""

    rests_on: NotRequired[dict[str, list[str]]]
    why_not: NotRequired[dict[str, str]]  # feedback on blocks that do not belong, and are no named mistake


class Blocks(Lettered):
    part: BlocksPart
    editor = Editor(
        "Proof blocks",
        authored,
        ("mistakes",),
        {"steps": Field("Steps", "", STEPS_HELP, rows=6)},
        check_key=lambda written: None,
        answers_are_text=True,
    )
    on_paper = OnPaper("long", "Write the letters of your proof in order. Some blocks may not belong.")
    weight = 2
    guidance = "The letters of your proof in order, such as D, A, F."
    between_chosen = " → "
    key_heading = "One proof"

    @cached_property
    def proofs(self) -> Proofs:
        offered = [option["id"] for option in self.options]
        return Proofs.of(offered, letters_in(self.part["key"]), self.part.get("rests_on", {}))

    @property
    def general_key(self) -> object:
        return [block["text"] for block in self.chosen(self.part["key"])]

    def read(self, text: str) -> Reading:
        return self.read_letters(text, 1, len(self.options), "in order, at most once each, some")

    def matches(self, text: str, answer: Formula) -> bool:
        return self._first_at_fault(text) == answer if answer != self.part["key"] else self._is_proof(text)

    def _is_proof(self, text: str) -> bool:
        return not self.read(text).message and not self.proofs.distance(letters_in(text))

    def _first_at_fault(self, text: str) -> str | None:
        place = self.proofs.first_fault(letters := letters_in(text))
        return None if place is None else letters[place]

    def judge(self, text: str) -> Marking:
        marking, letters = super().judge(text), letters_in(text)
        if marking.verdict != Verdict.INCORRECT:
            return marking
        place, distance = self.proofs.first_fault(letters), self.proofs.distance(letters)
        reason = f"The nearest proof takes {distance} change{'s' * (distance > 1)}, each a block put in or taken out."
        if place is None:
            message, marks = "Each block follows, but the proof is not complete.", FOLLOWS * len(letters)
        else:
            message, marks = self._why_not(letters[place]), FOLLOWS * place + DOES_NOT
            reason = f"Block {letters[place].upper()} is the first that does not follow. {reason}"
        partial = beyond_chance(self.proofs.share(letters), luck(self.proofs))
        return Marking(Verdict.INCORRECT, message, marking.read_as, partial=partial, reason=reason, marks=marks)

    def _why_not(self, letter: str) -> str:
        if letter in self.proofs.steps:
            return "A block rests on something that you have not said before it."
        return self.part.get("why_not", {}).get(letter, "A block has no place in this proof.")

    def pattern(self, text: str, read_as: str, readings: int) -> None:
        """Answers are grouped by their step instead."""

    def step_gone_wrong(self, text: str, marks: str) -> str:
        if DOES_NOT not in marks:
            return "left steps out of the proof"
        return f"went wrong at “{self.chosen(text)[marks.index(DOES_NOT)]['text']}”"

    def in_words(self, answer: str) -> str:
        return ", ".join(letters_in(answer)).upper()

    def key_in_words(self) -> str:
        key, rests_on = self.in_words(self.part["key"]), self.part.get("rests_on", {})
        if self.proofs.count == 1:
            return key
        rules = (f"{step.upper()} after {' and '.join(map(str.upper, each))}" for step, each in rests_on.items())
        return f"{key}, or these in any order that has {'; '.join(rules)}."

    def worked(self) -> str:
        return "\n".join(f"{number}. {each['text']}" for number, each in enumerate(self.chosen(self.part["key"]), 1))

    def lms_task(self, *, many_boxes: bool) -> tasks.Task:
        if self.proofs.count > 1:
            return tasks.Essay(instruction=self.on_paper.instruction, change=MANY_ORDERS, loose=self.part["mistakes"])
        return self.order_task(ONE_ORDER)

    def wrong_answers(self) -> list[str]:
        *body, last = self.proofs.steps
        return [*(", ".join([*body, each["answer"], last]) for each in self.part["mistakes"]), ", ".join(body)]

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.proofs.odds > BEST_ODDS:
            yield f"a guess is right 1 time in {round(1 / self.proofs.odds)}. Add more blocks."


KIND = Blocks
