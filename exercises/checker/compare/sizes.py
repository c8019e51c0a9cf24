"""The sizes at which formulas in vectors and matrices are compared."""

from collections.abc import Collection, Iterator
from random import Random

from sympy import Expr, Rational

from exercises.checker.budget import Undecided
from exercises.checker.read.vocabulary import Symbols
from exercises.maths.arrays import Entry
from exercises.maths.functions import PIECEWISE
from exercises.maths.nodes import Element, Greatest, Holds, Inert, Least, Over, distinct_nodes

LAST_POSITION = 30
Sizes = dict[str, int]


def tall_sizes(symbols: Symbols) -> Sizes:
    """Small sizes, largest first, at which each matrix has more rows than columns if it can."""
    shapes = [domain.shape for _, domain in symbols if domain.shape[0] != domain.shape[1]]
    letters = {size: 0 for _, domain in symbols for size in domain.shape if size.isalpha()}
    for _ in letters:
        for rows, columns in shapes:
            if rows in letters:
                letters[rows] = max(letters[rows], 1 + (letters[columns] if columns in letters else int(columns) - 1))
    order = sorted(letters, key=lambda letter: (-letters[letter], letter != "n"))
    least = max(
        [
            2 + (len(order) == 1),
            *[int(columns) + 1 for rows, columns in shapes if rows in letters and columns.isdigit()],
        ]
    )
    return {letter: least + len(order) - 1 - place for place, letter in enumerate(order)}


def other_sizes(tall: Sizes, formulas: Collection[Expr], chance: Random) -> Iterator[Sizes]:
    """Ones, wide, square and larger; then each letter past any position or number that a formula could turn on."""
    letters, values = list(tall), list(tall.values())
    plans = [[1] * len(values), [value + 2 for value in values]]
    if len(values) == 1:
        plans += [[2], [4]]
    else:
        plans += [values[::-1], [3] * len(values), [4, *plans[0][1:]], [*plans[0][1:], 2]]
        plans += [values[turn:] + values[:turn] for turn in range(1, len(values))]
    yield from (dict(zip(letters, plan, strict=True)) for plan in plans)
    nodes = distinct_nodes(*formulas)
    last = max(
        (int(abs(number)) for node in nodes for each in _positions(node) for number in each.atoms(Rational)), default=0
    )
    counted = {arg.name for node in nodes if not isinstance(node, Inert) for arg in node.args if arg.is_Dummy}
    for letter in letters:
        beyond = [*range(max(last, 4), last + 2)] if last <= LAST_POSITION else []
        beyond += [chance.randint(7, 11)] * (letter in counted)
        yield from (dict.fromkeys(letters, 2) | {letter: size} for size in beyond)
    if last > LAST_POSITION or any(map(_turns_on_a_size, nodes)):
        raise Undecided("it may change at larger sizes than can be tried")


def _positions(node: Expr) -> tuple[Expr, ...]:
    return node.args[{Element: 1, Entry: 1, Over: 3}.get(type(node), len(node.args)) :]  # type: ignore[no-any-return]


def _turns_on_a_size(node: Expr) -> bool:
    """Whether it is a kink such as `min(d, 50)`, in sizes and indices alone, with a number that these could pass."""
    if not isinstance(node, (*PIECEWISE, Holds, Least, Greatest)):
        return False
    inside = distinct_nodes(node)
    letters = [each for each in inside if each.is_Symbol]
    is_far = any(each.is_Rational and max(abs(each.p), each.q) > 2 for each in inside)
    return is_far and bool(letters) and all(letter.is_Dummy for letter in letters)
