"""All that the rest of the code may ask of a kind of answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources import files
from inspect import get_annotations
from typing import Any, ClassVar, Literal, NamedTuple, cast

from exercises.checker import Reading, read
from exercises.checker.budget import Spent, Undecided, one_answer
from exercises.checker.evaluation import Values
from exercises.checker.read import Formula
from exercises.checker.read.syntax import Node
from exercises.figures import Figure
from exercises.kinds.editor import Editor
from exercises.kinds.part import Choice, Condition, Mistake, OpenPart, Part
from exercises.kinds.shared.keypad import Key, keypad
from exercises.kinds.tasks import Task
from exercises.verdicts import Verdict


@dataclass(frozen=True)
class Marking:
    verdict: Verdict
    message: str = ""
    read_as: str = ""
    revealed: str = ""  # feedback that gives the key away, and so waits for the solution
    mistake: str = ""
    percent: int = 100  # of the part that a correct answer earns; only a person gives less
    partial: int = 0  # the percent of the part that a wrong answer earns
    reason: str = ""  # why it earns that
    marks: str = ""  # a character for each line or block of the answer, which its kind understands
    hint: str = ""  # on how to go on from this answer
    next_line: str = ""  # where that hint leads, in LaTeX, which only practice shows
    is_unfinished: bool = False  # it is invalid only in that the student is to go on with it

    def as_final(self) -> "Marking":
        """The marking where the student cannot go on: unfinished work is then wrong, and earns what it has."""
        return replace(self, verdict=Verdict.INCORRECT) if self.is_unfinished else self

    @property
    def earned(self) -> int:
        """The percent of the part that the answer is worth, before penalties."""
        return {Verdict.CORRECT: self.percent, Verdict.INCORRECT: self.partial}.get(self.verdict, 0)


class Line(NamedTuple):
    """One line of an answer that has several, as it is read."""

    text: str
    latex: str
    remark: str
    message: str  # why it cannot be read
    verdict: str  # in words


class OnPaper(NamedTuple):
    box: Literal["short", "long"] | None
    instruction: str = ""


class Kind(ABC):
    """One part, with the behaviour of its kind. A `text` is what a student gave, and an `answer` is a key or a mistake.

    Reading and the box on a page must do with the part's open fields, since a student's page has no others.
    """

    editor: ClassVar[Editor | None]  # None if authors cannot use it
    on_paper: ClassVar[OnPaper]

    part: Part  # a kind with fields of its own narrows this type
    open_fields: ClassVar[tuple[str, ...]] = ()  # those of its own that a student may know; the others are secret
    has_options: ClassVar = False  # so it can be guessed, and a policy may give it fewer attempts
    has_lines: ClassVar = False  # so its key is no one formula
    is_marked_by_hand: ClassVar = False
    weight: ClassVar = 1  # against a question's other parts; stored grades rest on it, so it may never change
    is_formula: ClassVar = False  # its key holds for any data
    takes_corrected_key: ClassVar = False
    key_syntax: ClassVar = read.Kind.SET  # how the checker reads a follow-through rule that leads to this kind

    def __init__(self, part: OpenPart) -> None:
        self.part = cast(Part, part)

    @property
    def options(self) -> Sequence[Choice]:
        """What the student picks from."""
        return ()

    @property
    def conditions(self) -> Sequence[Condition]:
        """What any right answer satisfies, where the key is only one of them."""
        return ()

    @property
    def figures(self) -> Sequence[Figure]:
        """Those of the part itself, as they are shown where nothing moves."""
        return ()

    @property
    def key_figures(self) -> Sequence[Figure]:
        """Those that show the key, for staff and the solution."""
        return ()

    @property
    def terms(self) -> object:
        """Equal for two parts that are answered in the same terms, however they are worded."""
        return self.part["id"], self.part["kind"], self.part.get("symbols"), self.options

    @property
    def judged_by(self) -> object:
        """Equal for two parts, in the same terms, that have the same right answers."""
        return self.part["key"], [condition["holds"] for condition in self.conditions]

    @property
    def general_key(self) -> object:
        """What its key would give away of a version with other numbers, if the two were equal here."""
        return self.part["key"] if self.is_formula else None

    # Reading and judging

    @abstractmethod
    def read(self, text: str) -> Reading:
        """How the text is understood. A message says why it is not."""

    def preview(self, text: str) -> Reading:
        """The reading, within the work that one answer may take."""
        with one_answer(), suppress(Spent):
            return self.read(text)
        return Reading(message=str(Undecided()))

    @abstractmethod
    def matches(self, text: str, answer: Formula) -> bool: ...

    def judge(self, text: str) -> Marking:
        reading = self.read(text)
        if reading.message:
            return Marking(Verdict.INVALID, reading.message, reading.read_as)
        verdict = Verdict.CORRECT if self.matches(text, self.part["key"]) else Verdict.INCORRECT
        return Marking(verdict, read_as=reading.read_as)

    def mistake_made(self, text: str) -> Mistake | None:
        return next((mistake for mistake in self.part["mistakes"] if self.matches(text, mistake["answer"])), None)

    def corrected_key(self, formula: str, values: Values) -> str:
        """The key that an instructor's formula gives on a version's values. Raises `ValueError` if it is unfit."""
        raise ValueError("Only a number, a formula or a set takes one.")

    def next_step(self, text: str) -> tuple[str, str]:
        """The `hint` and `next_line` for an answer that is not right."""
        return "", ""

    def with_letters(self, letters: Mapping[str, str]) -> Mapping[str, Any]:
        """The part with the kind's own formulas in a course's letters, and its key and mistakes if it `has_lines`."""
        return self.part

    # Follow-through

    def value(self, text: str) -> Node | None:
        """The tree that later parts may follow from, if the text is readable and the kind has one."""
        return None

    def repeats(self, text: str, number: Node) -> bool:
        """Whether the text could be that earlier number, merely copied."""
        return False

    def is_slip_for(self, text: str, answer: Formula) -> bool:
        """Whether the text is so like that answer that later parts may follow from it."""
        return False

    # Display

    @property
    def guidance(self) -> str:
        """How to type the answer, shown under the box while it is empty."""
        return f"Exact, or to {places} decimal places." if (places := self.part.get("places")) else ""

    @property
    def keys(self) -> Sequence[Key]:
        """The row of keys under the box."""
        return [*keypad(self.part.get("symbols", {}), self.part.get("size", "n"))] if self.is_formula else ()

    def lines(self, text: str, marks: str = "") -> Sequence[Line]:
        """How each line is read, if they are shown apart. It judges nothing, and `marks` are a marking's."""
        return ()

    def as_posted(self, text: str) -> str:
        """The text as its box would send it, however the API was given it."""
        return text.replace("\r", "").replace("\n", "")

    def chosen(self, text: str) -> Sequence[Choice]:
        """The options that the text picks, in its order."""
        return ()

    between_chosen: ClassVar = "; "

    def drawn(self, text: str) -> Figure | None:
        """The text as a picture, where it stands for one."""
        return None

    def typeset(self, answer: str) -> str:
        """The answer in LaTeX."""
        return self.preview(answer).read_as

    @property
    def key_heading(self) -> str:
        """What staff see before the key. Empty if there is none to show."""
        return "Key"

    @abstractmethod
    def pattern(self, text: str, read_as: str, readings: int) -> str | None:
        """What a wrong answer shares with those of students who had other numbers, as Markdown to follow “41%”."""

    def step_gone_wrong(self, text: str, marks: str) -> str | None:
        """Where a wrong answer of several steps first went wrong, in the same manner as `pattern`."""
        return None

    # Paper and LMS files, in Markdown

    @property
    def printed_label(self) -> str:
        return f"${self.part['label']} =$" if "label" in self.part else ""

    def in_words(self, answer: str) -> str:
        return f"${self.typeset(answer)}$"

    def key_in_words(self) -> str:
        """What a person who marks should accept."""
        return f"{self.printed_label} {self.in_words(self.part['key'])}".lstrip()

    def worked(self) -> str:
        """The key as it stands in a worked solution."""
        return self.key_in_words()

    def mistake_in_words(self, answer: str) -> str:
        return self.in_words(answer)

    @abstractmethod
    def lms_task(self, *, many_boxes: bool) -> Task:
        """The nearest that an LMS can ask and mark. `many_boxes` says if one question may take several numbers."""

    # Testing

    def example(self, answer: str) -> str:
        """What a student would enter to give that answer."""
        return answer

    def ways_to_enter(self, answer: str) -> list[str]:
        """All that the self-test tries for it."""
        return [self.example(answer)]

    def wrong_answers(self) -> list[str]:
        """What students may enter in error, the likelier first."""
        return [self.example(mistake["answer"]) for mistake in self.part["mistakes"]]

    def faults(self) -> Iterator[str]:
        """What is wrong with the part, beyond the marking of its key and mistakes."""
        declared = next(own["part"] for each in type(self).__mro__ if "part" in (own := get_annotations(each)))
        for name in sorted(self.part.keys() - declared.__annotations__.keys()):
            yield f"its kind has no field {name}."
        if missing := sorted(declared.__required_keys__ - self.part.keys()):
            raise ValueError(f"it needs the field {missing[0]}.")


def require_complete(kind: type[Kind]) -> type[Kind]:
    """Raises `TypeError` if a kind leaves something out, so that nothing starts with it."""
    missing = [*sorted(kind.__abstractmethods__), *(name for name in ("editor", "on_paper") if not hasattr(kind, name))]
    missing += [name for name in ("box.html", "examples.toml") if not (files(kind.__module__) / name).is_file()]
    if missing:
        raise TypeError(f"{kind.__module__} lacks {', '.join(missing)}.")
    return kind
