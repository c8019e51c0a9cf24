"""The wrong answers that a class shares: named mistakes, and patterns among the rest."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from exercises.kinds import kind_of
from exercises.lessons import Passage, passage_for
from exercises.questions.model import Part
from lossquiz.assessment.problemsets.models import Key
from lossquiz.reports.insight.efforts import Effort, Wrong
from lossquiz.reports.insight.naming import name_of
from lossquiz.reports.insight.scope import Scope, any_of

FEWEST_FOR_A_PATTERN = 2
Place = tuple[str, str]  # a family and one of its parts


class Asked(NamedTuple):
    parts: dict[str, Part]
    readings: int


@dataclass(frozen=True)
class Example:
    """One student's answer beside their own key. The texts are Markdown."""

    student: int
    prompt: str
    answer: str
    key: str
    feedback: str


@dataclass(frozen=True)
class Finding:
    mistake: str  # the id of a named one
    name: str  # Markdown, to follow “41%”
    family: str
    title: str
    part: str
    students: int
    answered: int  # how many gave that part a readable answer
    still_wrong: int
    item: int  # with its problem set, where it was most common
    problem_set: int
    example: Example
    passage: Passage | None

    @property
    def share(self) -> float:
        return self.students / self.answered


class Mistakes:
    """Tallies the class's mistakes by students, not answers, so that one who repeats a mistake counts once."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.answered: dict[Place, set[int]] = defaultdict(set)
        self.unresolved: set[tuple[int, int, str]] = set()
        self.named: dict[tuple[Place, str], list[Wrong]] = defaultdict(list)
        self.unnamed: dict[int, list[Wrong]] = defaultdict(list)  # by key

    def add(self, effort: Effort) -> None:
        for id, part in effort.parts.items():
            place = effort.item.family, id
            self.answered[place].add(effort.student_id)
            if not part.right:
                self.unresolved.add((effort.student_id, effort.item.pk, id))
            for wrong in part.wrong:
                if wrong.mistake:
                    self.named[place, wrong.mistake].append(wrong)
                if wrong.marks or not wrong.mistake:  # every slip in a proof counts for its step, named or not
                    self.unnamed[wrong.key_id].append(wrong._replace(mistake=""))

    def findings(self) -> tuple[list[Finding], list[Finding]]:
        """The named mistakes and the patterns, each with the most widespread first."""
        groups = [(name, answers, _typical(answers)) for name, answers in [*self._named(), *self._patterns()]]
        asked = dict(_asked({example.key_id for *_, example in groups}))
        found = [self._finding(*group, asked) for group in groups]
        found.sort(key=lambda each: (-each.students, -each.share, each.item, each.part, each.name))
        return [each for each in found if each.mistake], [each for each in found if not each.mistake]

    def _named(self) -> Iterator[tuple[str, list[Wrong]]]:
        for ((family, _), id), answers in self.named.items():
            yield name_of(self.scope.families[family], id, _typical(answers).feedback), answers

    def _patterns(self) -> list[tuple[str, list[Wrong]]]:
        groups = defaultdict(list)
        for key_id, (parts, readings) in _asked(self.unnamed):
            for wrong in self.unnamed[key_id]:
                kind = kind_of(parts[wrong.part])
                if name := kind.step_gone_wrong(wrong.text, wrong.marks) or kind.pattern(
                    wrong.text, wrong.read_as, readings
                ):
                    groups[wrong.item.family, wrong.part, name].append(wrong)
        return [(name, each) for (*_, name), each in groups.items() if len(_students(each)) >= FEWEST_FOR_A_PATTERN]

    def _finding(self, name: str, answers: list[Wrong], example: Wrong, asked: Mapping[int, Asked]) -> Finding:
        item, part = example.item, asked[example.key_id].parts[example.part]
        unresolved = (each for each in answers if (each.student_id, each.item.pk, each.part) in self.unresolved)
        answer, key = _shown(part, example.text, example.read_as), _shown(part, part["key"])
        return Finding(
            mistake=example.mistake,
            name=name,
            family=item.family,
            title=self.scope.families[item.family].title,
            part=example.part,
            students=len(_students(answers)),
            answered=len(self.answered[item.family, example.part]),
            still_wrong=len(_students(unresolved)),
            item=item.pk,
            problem_set=item.problem_set_id,
            example=Example(example.student_id, part["prompt"], answer, key, example.feedback),
            passage=passage_for(item.family, example.mistake),
        )


def _students(answers: Iterable[Wrong]) -> set[int]:
    return {wrong.student_id for wrong in answers}


def _typical(answers: Sequence[Wrong]) -> Wrong:
    """An example answer, from the question where most were given, with the feedback that was given most there."""
    [(item_id, _)] = Counter(wrong.item.pk for wrong in answers).most_common(1)
    there = [wrong for wrong in answers if wrong.item.pk == item_id]
    [(feedback, _)] = Counter(wrong.feedback for wrong in there).most_common(1)
    return next(wrong for wrong in there if wrong.feedback == feedback)


def _asked(key_ids: Collection[int]) -> Iterator[tuple[int, Asked]]:
    """What was asked under each key, read one at a time since each is large."""
    keys = Key.objects.filter(pk__in=any_of(key_ids)).order_by("pk")
    rows = keys.values_list("pk", "question__parts", "parts", "question__dataset__series")
    for id, parts, keyed, series in rows.iterator(100):
        whole = {part["id"]: part | {"key": keyed[part["id"]]["key"]} for part in parts}
        yield id, Asked(whole, max(map(len, series.values()), default=0))


def _shown(part: Part, answer: str, read_as: str = "") -> str:
    kind = kind_of(part)
    return ", ".join(f"“{each['text']}”" for each in kind.chosen(answer)) or f"${read_as or kind.typeset(answer)}$"
