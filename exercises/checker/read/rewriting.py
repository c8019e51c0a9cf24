"""Rewrites as calls and lists what the grammar has no rule for: `X^T`, `y.mean()`, `‖w‖_1`, `<x, y>`, `12 500`."""

import re
from itertools import pairwise

from lark import Token

from exercises.checker.read.environments import MATRIX_OPENER
from exercises.checker.read.grids import Gaps, as_lists, enclosed, is_written_out, with_line_ends
from exercises.checker.read.groups import Group, Item, applied, flattened, is_sign, is_value, nested, split
from exercises.checker.read.numpy_spellings import in_notation
from exercises.checker.read.pieces import with_cases
from exercises.checker.read.vocabulary import FILLERS, Vocabulary
from exercises.checker.wording import InvalidAnswer, code

MOST_SUFFIXES = 40  # on one value
_SUFFIXES = ("TRANSPOSE", "METHOD", "PROPERTY")
_REWRITTEN = {*_SUFFIXES, "NUMPY", "IF", "ELSE", "UNDER", "SEPARATOR"}
_MARKS = {"‖", "⟨", MATRIX_OPENER, *FILLERS}
_THREE_DIGITS = re.compile(r"[0-9]{3}(?![0-9]).*")


def rewritten(
    tokens: list[Token], text: str, vocabulary: Vocabulary, gaps: Gaps | None, *, is_matrix: bool
) -> list[Token]:
    """`gaps` says what separates the entries of a written-out vector, or is `None` where there can be none."""
    if not (gaps or is_matrix or _may_change(tokens)):
        return tokens
    items = enclosed(nested(tokens), text, gaps or Gaps.NONE) if is_matrix else nested(tokens)
    return list(flattened(_Rewriter(text, vocabulary, gaps).level(items)))


def _may_change(tokens: list[Token]) -> bool:
    types = [token.type for token in tokens]
    has_sign = not _REWRITTEN.isdisjoint(types) or not _MARKS.isdisjoint([token.value for token in tokens])
    return has_sign or ("NUMBER", "NUMBER") in pairwise(types)


class _Rewriter:
    def __init__(self, text: str, vocabulary: Vocabulary, gaps: Gaps | None) -> None:
        self._text, self._vocabulary, self._gaps = text, vocabulary, gaps

    def level(self, items: list[Item], *, in_grid: bool = False) -> list[Item]:
        for place, item in enumerate(items):
            if isinstance(item, Group):
                is_script = place > 0 and items[place - 1].type in ("UNDER", "CARET")
                self._group(item, may_be_grid=not (item.head or is_script))
        if self._vocabulary.sizes:
            items = self._with_angles(items if in_grid else self._with_ones(items))
        if sum(item.type in ("IF", "ELSE") for item in items) > 1:
            items = with_line_ends(items, self._text)
        return with_cases(_with_suffixes(items if in_grid else _with_grouped_digits(items)))

    def _group(self, group: Group, *, may_be_grid: bool) -> None:
        gaps = self._gaps if may_be_grid or group.opener == MATRIX_OPENER else None
        if gaps is None and group.opener == MATRIX_OPENER:
            raise InvalidAnswer("A vector or a matrix is not asked for here.", group.start_pos)
        is_grid = gaps is not None and is_written_out(group, self._text, gaps)
        group.items = self.level(group.items, in_grid=is_grid and group.opener != MATRIX_OPENER)
        if group.opener == "⟨":
            vars(group).update(vars(applied("inner", split(group.items, ","), group.start_pos)))
        elif gaps is not None and is_grid:
            vars(group).update(vars(as_lists(group, self._text, gaps)))

    def _with_ones(self, items: list[Item]) -> list[Item]:
        """The 1 of `X^T 1` or `1 1^T` is a vector, since nobody writes the number there."""
        done, types = items[:], ["", *[item.type for item in items], "", ""]
        for place, item in enumerate(items):
            is_outer = items[place + 1 : place + 2] == ["1"] and types[place + 3] == "TRANSPOSE"
            ends_product = types[place] == "TRANSPOSE" and not is_sign(items[min(place + 1, len(items) - 1)], "/")
            if is_sign(item, "1") and (is_outer or ends_product):
                done[place] = Token("CONSTANT", "ones", item.start_pos)
        return done

    def _with_angles(self, items: list[Item]) -> list[Item]:
        """`<x, y>`, where both are vectors, is no pair of comparisons."""
        done: list[Item] = []
        start = None
        for item in items:
            if is_sign(item, ">") and start is not None:
                halves = split(done[start + 1 :], ",")
                if len(halves) == 2 and all(any(map(self._vocabulary.is_array, flattened(half))) for half in halves):
                    item = applied("inner", halves, done[start].start_pos)
                    del done[start:]
                start = None
            elif item.type == "RELATION":
                start = len(done) if is_sign(item, "<") else None
            done.append(item)
        return done


def _with_grouped_digits(items: list[Item]) -> list[Item]:
    """Joins digits that are written in threes, unless they could be a power or a divisor and then a factor."""
    done: list[Item] = []
    for place, item in enumerate(items):
        if done and isinstance(last := done[-1], Token) and isinstance(item, Token) and last.type == item.type:
            before, after = done[-2:-1], items[place + 1 : place + 3]
            if item.type == "NUMBER" and _continues(items[place - 1], item, before, after):
                done[-1] = Token("NUMBER", last + item, last.start_pos)
                continue
        done.append(item)
    return done


def _continues(left: Item, right: Token, before: list[Item], after: list[Item]) -> bool:
    is_near = (right.start_pos or 0) - (left.start_pos or 0) == len(str(left)) + 1
    if not is_near or any(item.type in ("CARET", "UNDER", "ELEMENT", "FRAC") for item in before):
        return False
    if re.fullmatch(r"[0-9]*\.[0-9]{3}", str(left)):
        return bool(re.fullmatch(r"[0-9]{3}", right))
    is_proper = len(after) == 2 and is_sign(after[0], "/") and len(str(after[1])) >= 3  # as in 2 100/300
    may_be_apart = (is_proper or any(is_sign(item, "/") for item in before)) and not right.startswith("0")
    return bool(re.fullmatch(r"(?!0$)[0-9]{1,3}", str(left)) and _THREE_DIGITS.fullmatch(right)) and not may_be_apart


def _with_suffixes(items: list[Item]) -> list[Item]:
    done: list[Item] = []
    pending, run = items[::-1], 0
    while pending:
        item, at = pending[-1], pending.pop().start_pos
        if item.type in _SUFFIXES:
            item = _suffixed(_receiver(done, item), item, pending)
        elif item.type == "UNDER" and pending and _takes_subscript(done):
            item = _subscripted(done.pop(), pending.pop())
        elif isinstance(item, Group) and item.opener == "‖":
            item = _norm(item, pending)
        elif isinstance(item, Group) and item.name == "lstsq" and pending and _is_index(pending[-1]):
            if [*flattened([pending.pop()])] != ["[", "0", "]"]:
                raise InvalidAnswer("The weights are the first of what `lstsq` gives: write `[0]` after it.", at)
        elif item.type == "NUMPY":
            if pending and isinstance(call := pending[-1], Group):
                pending[-1] = in_notation(call)
            continue
        elif is_sign(item, "ones", "zeros") and pending and _is_size(pending[-1], item):
            item = applied(str(item), [[pending.pop()]], at)
        else:
            run = 0
        if (run := run + 1) > MOST_SUFFIXES:
            raise InvalidAnswer(f"Transposes and methods may follow each other {MOST_SUFFIXES} times at most.", at)
        done.append(item)
    return done


def _is_index(item: Item) -> bool:
    return isinstance(item, Group) and item.opener == "[" and not item.head


def _receiver(done: list[Item], suffix: Item) -> list[Item]:
    """Takes off the end the value that a suffix belongs to."""
    if not done or not is_value(done[-1]):
        raise InvalidAnswer(f"{code(str(suffix))} must follow a vector or a matrix.", suffix.start_pos)
    types, count = [item.type for item in done[-4:]], 1
    is_constant = all(token.type in ("NUMBER", "SIGN", "OPEN", "CLOSE") for token in flattened(done[-1:]))
    if types[-2:-1] == ["ELEMENT"]:
        count = 2
    elif types[-3:-2] == ["FRAC"] or (is_constant and types[-2:-1] == ["CARET"]):
        count = 3
    elif is_constant and types[-3:-1] == ["CARET", "SIGN"]:  # A^-1^T
        count = 4
    receiver = done[-count:]
    del done[-count:]
    return [Token("CONSTANT", "ones", receiver[0].start_pos)] if receiver == ["1"] else receiver


def _suffixed(receiver: list[Item], suffix: Item, pending: list[Item]) -> Item:
    at = receiver[0].start_pos
    if suffix.type != "METHOD":
        return applied("transpose" if suffix.type == "TRANSPOSE" else str(suffix), [receiver], at)
    if not (pending and isinstance(arguments := pending.pop(), Group)) or (arguments.items and suffix != "dot"):
        raise InvalidAnswer(f"Nothing goes in the brackets of {code(f'.{suffix}()')}.", suffix.start_pos)
    return in_notation(applied(str(suffix), [receiver, arguments.items] if arguments.items else [receiver], at))


def _takes_subscript(done: list[Item]) -> bool:
    if not done or (len(done) > 1 and done[-2].type in ("CARET", "UNDER")):
        return False
    last = done[-1]
    if isinstance(last, Group):
        return last.name in ("transpose", "inv") or (not last.head and last.opener in ("(", "["))
    return last.type == "CONSTANT" and last in FILLERS


def _subscripted(value: Item, script: Item) -> Group:
    """`I_d`, the positive part `(1 - z)_+`, or an entry such as `(Xw)_i`."""
    if isinstance(value, Token):
        return applied(FILLERS[value], [[script]], value.start_pos)
    if (script.items if isinstance(script, Group) else [script]) == ["+"]:
        return applied("relu", [[value]], value.start_pos)
    positions = split(script.items, ",") if isinstance(script, Group) else [[script]]
    return applied("entry", [[value], *positions], value.start_pos)


def _norm(bars: Group, pending: list[Item]) -> Group:
    if pending and pending[-1].type == "NUMBER":
        raise InvalidAnswer("A number after a norm could be its kind, a power or a factor.", pending[-1].start_pos)
    if len(pending) < 2 or pending[-1].type != "UNDER":
        return applied("norm", [bars.items], bars.start_pos)
    pending.pop()
    return applied("norm", [bars.items, [pending.pop()]], bars.start_pos)


def _is_size(item: Item, name: Item) -> bool:
    """Whether it is the `(n)` of `ones(n)`."""
    if not isinstance(item, Group) or item.start_pos != (name.start_pos or 0) + len(str(name)) or len(item.items) != 1:
        return False
    (size,) = item.items
    return size.name in ("len", "ncol") if isinstance(size, Group) else size.type in ("NUMBER", "SIZE", "SYMBOL")
