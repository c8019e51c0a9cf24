"""The kinds whose text the checker takes as it is: a number, an expression, an equation or a set."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, NotRequired

from exercises.checker import Reading, Spec, check, matches, preview, read
from exercises.checker.evaluation import Values
from exercises.checker.keys import key_fault
from exercises.checker.read import Answer, Formula
from exercises.checker.read.syntax import Node
from exercises.checker.spec import notation_of
from exercises.kinds.editor import Draft
from exercises.kinds.kind import Kind, Marking, OnPaper
from exercises.kinds.part import Part
from exercises.kinds.tasks import Task, among_mistakes
from exercises.verdicts import Verdict


class CheckedPart(Part):
    form: NotRequired[str]


class Checked(Kind):
    part: CheckedPart
    open_fields: ClassVar[tuple[str, ...]] = ("form",)
    takes_corrected_key = True

    def spec(self, answer: Formula) -> Spec:
        return Spec.of({**self.part, "key": answer})

    def read(self, text: str) -> Reading:
        return preview(self.part, text)

    def matches(self, text: str, answer: Formula) -> bool:
        return matches(self.spec(answer), text)

    def judge(self, text: str) -> Marking:
        result = check(self.spec(self.part["key"]), text)
        return Marking(result.verdict, result.message, result.read_as, result.revealed)

    def corrected_key(self, formula: str, values: Values) -> str:
        if check(self.spec(formula), self.part["key"]).verdict == Verdict.INVALID:  # the old key is a readable answer
            raise ValueError("No answer could be checked against it.")
        return formula

    def value(self, text: str) -> Node | None:
        return None if self.read(text).message else read.read(text, *notation_of(self.part)[:2]).tree

    def repeats(self, text: str, number: Node) -> bool:
        return not self.is_formula and self.matches(text, number)

    def is_slip_for(self, text: str, answer: Formula) -> bool:
        spec = self.spec(answer)
        return self.is_slip(spec.read(text), spec)

    @abstractmethod
    def is_slip(self, mine: Answer, right: Spec) -> bool: ...

    def lms_task(self, *, many_boxes: bool) -> Task:
        return among_mistakes(self.part, self.preview)

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if fault := key_fault(Spec.of(self.part)):
            yield f"its key {fault}."


class InSymbols(Checked):
    """A formula in the part's symbols."""

    is_formula = True
    on_paper = OnPaper("long")

    @property
    def guidance(self) -> str:
        symbols = self.part.get("symbols", {})
        data = next((name for name, domain in symbols.items() if "data" in domain), None)
        return f"Use {', '.join(symbols)} and exact numbers. {f'A sum is sum({data}_i).' if data else 'A power is ^.'}"

    def pattern(self, text: str, read_as: str, readings: int) -> str:
        return f"wrote ${read_as}$"


def authored(draft: Draft, answer_of: Callable[[str], str], rules: Callable[[], Sequence[str]], **own: Any) -> Part:
    """A template's part, whose key and mistakes `answer_of` works out from the author's formulas."""
    fields = {"label": draft.label(), "symbols": None, "form": draft.written.form, **own}

    def usable(formula: str) -> str:
        answer = answer_of(formula)
        Spec.of({**fields, "kind": draft.written.kind, "key": answer})  # raises if the checker could not use it
        return answer

    return draft.part(*draft.answers(usable), rules(), **fields)


def authored_in_symbols(draft: Draft, syntax: read.Kind, **own: Any) -> Part:
    symbols = draft.symbols()
    return authored(
        draft,
        lambda formula: draft.formula(formula, syntax, symbols),
        lambda: draft.rules(syntax, symbols) if draft.rests_on_exact_keys else [],
        symbols=symbols,
        **own,
    )
