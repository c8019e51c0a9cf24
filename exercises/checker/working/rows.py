"""Reads the rows of a working, each by itself, and judges nothing."""

import logging
import re
from functools import lru_cache
from typing import NamedTuple

from exercises.checker.budget import Undecided, uncharged
from exercises.checker.read.latex import latex
from exercises.checker.read.spelling import respell
from exercises.checker.read.syntax import Node
from exercises.checker.read.vocabulary import vocabulary_of
from exercises.checker.wording import InvalidAnswer
from exercises.checker.working.read.lines import implications, is_prose, parted, unconnected, words_in
from exercises.checker.working.read.statements import ONLY_NUMBERS, read_statement
from exercises.checker.working.read.terms import Names
from exercises.checker.working.report import Mark, Row
from exercises.checker.working.steps.deciding import Line
from exercises.checker.working.task import LONGEST_LINE, Task
from exercises.maths.arrays import NUMBER, Array, Shape

MOST_LINES = 60
LONGEST_WORKING = 6000  # characters
_LEADING_SIGN = re.compile(r"\s*([=<>≤≥≠])")
_FILLER = Node("nothing")


class Entry(NamedTuple):
    """An expression or a statement, with the sign before it, which is "" if none is written."""

    sign: str
    line: Line
    text: str


class Reading(NamedTuple):
    row: Row
    entries: tuple[Entry, ...] = ()


def read_working(task: Task, response: str) -> tuple[Row, ...]:
    """How each row is read. It never looks at the key."""
    return tuple(reading.row for reading in readings_of(task, response))


def readings_of(task: Task, response: str) -> list[Reading]:
    readings, length, lines = [], 0, 0
    for text in response.split("\n"):
        length, lines = length + len(text), lines + bool(text.strip())
        if not text.strip():
            readings.append(_EMPTY)
        elif lines > MOST_LINES or length > LONGEST_WORKING:
            readings.append(_TOO_MANY)
        elif len(text) > LONGEST_LINE:  # before the cache, which would keep the text
            readings.append(_TOO_LONG)
        else:
            readings.append(_read(task.setting.names, task.shape, text.strip()))
    return readings


def _refused(message: str, remark: str = "") -> Reading:
    return Reading(Row(Mark.UNREADABLE, remark=remark, message=message))


_EMPTY = Reading(Row(Mark.EMPTY))
_TOO_MANY = _refused(f"A working may have {MOST_LINES} lines and {LONGEST_WORKING:,} characters at most.")
_TOO_LONG = _refused(f"A line may have {LONGEST_LINE} characters at most.")


@lru_cache(maxsize=2048)
def _read(names: Names, shape: Shape | None, text: str) -> Reading:
    whole, remark = parted(text)
    maths = unconnected(whole)
    words = f"{whole} {remark}".strip()
    if not maths.strip("$ "):
        return Reading(Row(Mark.REMARK if words else Mark.EMPTY, remark=words))
    try:
        with uncharged():
            shown, entries = _links(maths, names, shape) if shape else _statements(maths, names)
    except InvalidAnswer as error:
        if is_prose(maths, vocabulary := vocabulary_of(names.all)):
            return Reading(Row(Mark.REMARK, remark=words))
        advice = " Words go on a line of their own, or after `# `." if len(words_in(maths, vocabulary)) > 1 else ""
        return _refused(str(error).replace("The answer", "The line") + advice, remark)
    except Exception:  # a fault of ours costs the student no attempt
        logging.getLogger(__name__).exception("The checker failed on a line")
        return _refused(str(Undecided("the checker failed on it")), remark)
    return Reading(Row(Mark.READ, shown, remark), tuple(entries))


def _links(maths: str, names: Names, shape: Shape) -> tuple[str, list[Entry]]:
    text = respell(maths)
    leading = _LEADING_SIGN.match(text)
    tree = names.tree(" " * leading.end() + text[leading.end() :] if leading else text)
    first = leading[1] if leading else ""
    signs, sides = (tree.text, tree.args) if tree.kind == "relation" else ("", (tree,))
    if not set(first + signs) <= set("=<>≤≥"):
        raise InvalidAnswer("The steps of a chain are joined by `=`, `<=`, `<`, `>=` or `>`.")
    shown = latex(Node("relation", first, (_FILLER, tree))).strip() if first else latex(tree)
    typed = [maths.lstrip("=<>≤≥ ")] if len(sides) == 1 and not maths.startswith("\\") else map(latex, sides)
    terms = [names.term(side, shape) for side in sides]
    if set(first + signs) - {"="} and (shape != NUMBER or any(isinstance(term.value, Array) for term in terms)):
        raise InvalidAnswer(ONLY_NUMBERS)
    return shown, list(map(Entry, [first, *signs], terms, typed))


def _statements(maths: str, names: Names) -> tuple[str, list[Entry]]:
    texts = implications(maths)
    statements = [read_statement(text, names) for text in texts]
    shown = r" \Leftrightarrow ".join(statement.latex for statement in statements)
    return shown, [Entry("", statement, text) for statement, text in zip(statements, texts, strict=True)]
