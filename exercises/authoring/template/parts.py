"""From a part as it is written to one that can be marked."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from exercises.authoring import definitions
from exercises.authoring.faults import Fault, at
from exercises.authoring.numbers import as_key, askable
from exercises.authoring.prose import PLACEHOLDER, renderable
from exercises.authoring.template.arrays import is_rounded, rows_in
from exercises.authoring.template.filling import entries_with_values, rule_for, with_values
from exercises.authoring.template.functions import all_minimisers, split_arguments
from exercises.authoring.template.wording import Wording
from exercises.checker.read import Kind
from exercises.checker.read.domains import DOMAINS, Domain
from exercises.checker.read.vocabulary import symbols_of
from exercises.checker.wording import code, listed
from exercises.families.shared.draw import Draw
from exercises.families.shared.parts import part
from exercises.figures import Figure
from exercises.kinds import EDITORS
from exercises.kinds.editor import NamedMistake
from exercises.questions.model import Part
from exercises.questions.selftest import faults_in_part
from exercises.solver import Minimum


def part_from(written: definitions.Part, wording: Wording, earlier: Collection[str], places: int, draw: Draw) -> Part:
    """Makes a written part markable. `earlier` holds the scope's names for the keys of earlier parts."""
    made = EDITORS[written.kind].make(_Draft(written, wording, earlier, places, draw))
    with at("key"):
        made = askable(made, keeps_clashes=True)
        # Here, and not only in the self-test, so that no seed can give a student a part that has no right answer.
        if rejections := faults_in_part({**made, "mistakes": [], "follows": []}, []):
            raise Fault(f"This part cannot be marked, since {rejections[0]}")
        return made if written.weight is None else {**made, "weight": f"{written.weight:f}"}


def minimisers_as_key(lowest: Minimum) -> str:
    """Every best value of a model with one parameter, as the key of a set."""
    values = [as_key(value) for (value,) in lowest.best]
    return values[0] if len(values) == 1 else ("[{}]" if lowest.flat else "{{{}}}").format(", ".join(values))


class _Draft:
    """What a kind makes its part from. See `exercises.kinds.editor.Draft`."""

    at = staticmethod(at)

    def __init__(
        self, written: definitions.Part, wording: Wording, earlier: Collection[str], places: int, draw: Draw
    ) -> None:
        self.written, self.places, self.filled, self.shuffled = written, places, wording.filled, draw.shuffled
        self.plot = wording.plot
        self._wording, self._scope, self._earlier = wording, wording.scope, earlier
        self.rests_on_exact_keys = not any(is_rounded(self._scope.values[name]) for name in earlier)
        with at("prompt"):
            self._prompt = wording.stated(written.prompt)

    def number(self, formula: str) -> str:
        return as_key(self._scope.number(formula))

    def sentence(self, text: str) -> str:
        return self.filled(renderable(text))

    def option(self, text: str) -> str:
        text = self._wording.chosen(text).text
        return text if self.figure(text) else self.sentence(text)

    def figure(self, option: str) -> Figure | None:
        return self._wording.figures.get(found[1].strip()) if (found := PLACEHOLDER.fullmatch(option)) else None

    def entries(self, formulas: str) -> list[str]:
        entries, end = split_arguments(f"{formulas})", 0)
        if end <= len(formulas):
            raise ValueError("A bracket is closed that was not opened.")
        return [entry for each in entries for entry in self._spread(each)] if formulas else []

    def _spread(self, formula: str) -> list[str]:
        """A dataset or a vector stands for each of its entries."""
        if series := self._scope.series.get(formula):
            return [f"{formula}_{{{k + 1}}}" for k in range(len(series))]
        return [*map(as_key, value)] if isinstance(value := self._scope.result(formula), list) else [formula]

    def rows(self, formula: str, symbols: Mapping[str, str]) -> Sequence[Sequence[str]]:
        if symbols:
            return entries_with_values(formula, self._scope, symbols)
        return [[*map(as_key, row)] for row in rows_in(self._scope.result(formula))]

    def numbers(self, formulas: str) -> list[str]:
        return [self.number(each) for each in self.entries(formulas)]

    def holds(self, condition: str) -> bool:
        return self._scope.holds(condition)

    def datasets(self) -> dict[str, list[str]]:
        return {name: [as_key(value) for value in series] for name, series in self._scope.series.items()}

    def typed(self, text: str) -> str:
        def exactly(found: re.Match[str]) -> str:
            self._wording.stated(found[0])  # which refuses a rounded value
            value = self._wording.function(found[1].strip()) or self.number(found[1].strip())
            is_joined = (
                re.search(r"([\d.}]\s*|\w)$", text[: found.start()]) or text[found.end() :].lstrip()[:1].isdigit()
            )
            return value if value.isdecimal() and not is_joined else f"({value})"

        return PLACEHOLDER.sub(exactly, text)

    def minimisers(self, formula: str) -> str:
        return minimisers_as_key(lowest) if (lowest := all_minimisers(formula, self._scope)) else ""

    def formula(self, formula: str, syntax: Kind, symbols: Mapping[str, str]) -> str:
        return with_values(formula, syntax, self._scope, symbols)

    def rule(self, formula: str, syntax: Kind, symbols: Mapping[str, str]) -> str:
        parts = {id: id for id in self._earlier}
        return rule_for(formula, syntax, self._scope, symbols, parts) if parts else ""

    def rules(self, syntax: Kind, symbols: Mapping[str, str]) -> list[str]:
        with at("key"):
            rule = self.rule(self.written.key, syntax, symbols)
        return [rule] if rule else []

    def label(self) -> str:
        with at("label"):
            return self._wording.stated(f"${self.written.label}$")[1:-1]

    def symbols(self) -> dict[str, str]:
        with at("symbols"):
            return letters_in(self.written.symbols)

    def answers(self, answer_of: Callable[[str], str]) -> tuple[str, list[NamedMistake]]:
        with at("key"):
            key = answer_of(self.written.key)
        mistakes: dict[str, NamedMistake] = {}
        for place, (id, mistake) in enumerate(zip(self.written.mistake_ids, self.written.mistakes, strict=True)):
            with at("mistakes", place, "answer"):
                wrong = answer_of(mistake.answer)
            with at("mistakes", place, "feedback"):
                mistakes.setdefault(wrong, (id, wrong, self.filled(mistake.feedback)))
        return key, list(mistakes.values())

    def part(self, key: str, mistakes: Iterable[NamedMistake], rules: Sequence[str] = (), **fields: Any) -> Part:
        return part(self.written.id, self.written.kind, self._prompt, key, mistakes, rules, **fields)


def letters_in(text: str) -> dict[str, str]:
    """Reads the domains of letters from a text such as `w, h positive, y data, X matrix[n,d]`."""
    letters = {}
    for entry in filter(None, map(str.strip, re.split(r",(?![^[]*\])", text))):
        name, _, domain = entry.partition(" ")
        if "[" not in domain and (domain := domain.replace(" ", "-") or "real") not in list(Domain):
            raise ValueError(f"Put commas between letters. After one may stand {listed(map(code, DOMAINS))}.")
        letters[name] = domain
    symbols_of(letters)
    return letters
