"""How an author writes a part that asks for a list: one certain list, or any that meets some conditions."""

import re
from fractions import Fraction

from exercises.checker import read
from exercises.checker.evaluation import holds, symbols_in
from exercises.kinds.editor import Draft, Editor, Field, lines_of
from exercises.kinds.part import Condition, Part

NONE = "none"
MOST_NUMBERS, MOST_CONDITIONS = 30, 8
UNMET = "Your list does not do all that is asked."
HELP = (
    "Leave this empty to ask for the key itself. Otherwise any list y is right that meets each line,"
    " and the key is an example, or none. As in: mean(y) = a # Check your mean."
)


def _authored(draft: Draft) -> Part:
    def answer_of(formulas: str) -> str:
        return NONE if formulas.lower() == NONE else ", ".join(draft.numbers(formulas))

    key, mistakes = draft.answers(answer_of)
    with draft.at("length"):
        length = _length(draft, key)
    if not draft.written.requires:
        with draft.at("key"):
            rules = [] if key == NONE else _rules(draft)
        return draft.part(key, mistakes, rules, label=draft.label(), length=length, places=draft.places)
    if mistakes:
        with draft.at("mistakes"):
            raise ValueError(
                "Any list that fails a condition gets that condition's feedback, so leave the mistakes out."
            )
    # The checker takes series reading by reading, so others can be named only if they are as long as the student's.
    known = {name: each for name, each in draft.datasets().items() if name != "y" and [len(each)] * 2 == length}
    with draft.at("requires"):
        if len(lines := lines_of(draft.written.requires)) > MOST_CONDITIONS:
            raise ValueError(f"There may be {MOST_CONDITIONS} at most.")
        conditions = [_condition(number, line, known, length[1], draft) for number, line in enumerate(lines, start=1)]
    return draft.part(key, [], label=draft.label(), length=length, conditions=conditions, known=known)


def _rules(draft: Draft) -> list[str]:
    entries = draft.entries(draft.written.key)
    rules = [draft.rule(each, read.Kind.NUMBER, {}) for each in entries]
    return (
        [", ".join(rule or draft.number(each) for rule, each in zip(rules, entries, strict=True))] if any(rules) else []
    )


def _length(draft: Draft, key: str) -> list[int]:
    if not draft.written.length and key == NONE:
        raise ValueError("This is needed, since the key is no list.")
    ends = draft.numbers(draft.written.length) if draft.written.length else [str(key.count(",") + 1)]
    if len(ends) > 2 or not all(map(str.isdecimal, ends)) or not 1 <= int(ends[0]) <= int(ends[-1]) <= MOST_NUMBERS:
        raise ValueError(f"Give a whole number from 1 to {MOST_NUMBERS}, or the fewest and the most, as in `3, 5`.")
    return [int(ends[0]), int(ends[-1])]


def _condition(number: int, line: str, known: dict[str, list[str]], length: int, draft: Draft) -> Condition:
    relation, *feedback = re.split(r"\s+#\s+", line, maxsplit=1)
    filled = draft.formula(relation, read.Kind.EQUATION, dict.fromkeys(["y", *known], "data"))
    sample = {name: [*map(Fraction, range(length))] for name in ("y", *known)}
    if read.read_tree(filled, read.Kind.EQUATION, symbols_in(sample)).bare.kind != "relation":
        raise ValueError("Write one comparison a line, as in `median(y) < mean(y)`.")
    holds(filled, sample)  # raises if it cannot be worked out
    return {"id": f"condition-{number}", "holds": filled, "feedback": draft.sentence(*feedback or [UNMET])}


EDITOR = Editor(
    "List of numbers",
    _authored,
    ("key", "mistakes", "label"),
    {
        "length": Field("How many numbers", "", "As in: 4, or for a range: 3, 6. Empty for as many as the key has."),
        "requires": Field("Conditions on the student's list", "", HELP, rows=3),
    },
)
