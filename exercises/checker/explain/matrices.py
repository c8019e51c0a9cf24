"""Feedback on vectors and matrices: a wrong shape, factors in the wrong order, and which entries differ."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from sympy import Expr, S

from exercises.checker.compare.entries import Place, paired
from exercises.checker.compare.numbers import Places, value_of
from exercises.checker.explain import Feedback
from exercises.checker.explain.examples import shown_rows
from exercises.checker.explain.numbers import number_slip
from exercises.checker.read import Formula
from exercises.checker.read.shapes import written
from exercises.checker.read.syntax import Node
from exercises.checker.wording import InvalidAnswer, code, listed
from exercises.maths.arrays import NUMBER, negated, rows_of, shape_of, transposed

_MOST_REORDERINGS, _MOST_LISTED = 8, 6
IsKey = Callable[[Expr], bool]


def explain_shape(response: Expr, key: Expr, called: str, slip: str) -> Feedback:
    return Feedback(f"That is {written(shape_of(response))}, and {called} is {written(shape_of(key))}. {slip}".strip())


def array_slip(tree: Node, response: Expr, value: Callable[[Formula], Expr], is_key: IsKey) -> str:
    """The slip, if the response is shown to be the key once two factors are swapped or it is transposed."""
    for mended in islice(_reorderings(tree), _MOST_REORDERINGS):
        with suppress(InvalidAnswer):
            if (changed := value(mended)) != response and is_key(changed):
                return "You swapped the order of a product, and for matrices the order matters."
    with suppress(InvalidAnswer):
        if shape_of(response) != NUMBER and is_key(transposed(response)):
            return "Yours is the transpose of what is asked for."
    return ""


def _reorderings(node: Node) -> Iterator[Node]:
    """The tree with two neighbouring factors swapped, or with the factors of one product reversed."""
    if node.kind == "product":
        end = (node.text + "/").index("/") + 1
        start = next((place for place, arg in enumerate(node.args) if arg.kind != "number"), end)
        spans = [(place, place + 2) for place in range(start, end - 1)] + [(start, end)] * (end - start > 2)
        yield from (node._replace(args=(*node.args[:a], *node.args[a:b][::-1], *node.args[b:])) for a, b in spans)
    for place, arg in enumerate(node.args):
        yield from (node._replace(args=(*node.args[:place], new, *node.args[place + 1 :])) for new in _reorderings(arg))


def explain_size(response: Expr, key: Expr, is_key: IsKey) -> Feedback:
    """For a written-out answer, whose size may be part of the question."""
    rows, columns = shape = shape_of(response)
    mine = f"has {code(str(rows * columns))} entries" if S.One in shape and shape != NUMBER else f"is {written(shape)}"
    message = f"Yours {mine}, which is not the right size."
    if is_key(transposed(response)):
        message += " Check which way round the rows and columns go."
    return Feedback(message, f"The right answer is {written(shape_of(key))}.")


def explain_entries(
    response: Expr, key: Expr, wrong: Sequence[Place], is_key: IsKey, tree: Node, places: Places, *, of_numbers: bool
) -> Feedback:
    message = _which(wrong, *shape_of(key))
    if is_key(negated(response)):
        message = "Yours has the opposite sign."
    elif S.One not in shape_of(key) and is_key(transposed(response)):
        message = "Yours has its rows and columns the wrong way round."
    if not of_numbers:
        return Feedback(message)
    typed = dict(zip((each for row in rows_of(response) for each in row), tree.bare.args, strict=False))
    slips = {
        number_slip(mine, right, places, typed[mine] if tree.bare.kind == "grid" else tree)
        for place, mine, right in paired(response, key)
        if place in wrong
    }
    if all(slip.startswith("Right") for slip in slips):
        message = f"{message} {max(slips)}"
    values = [[value_of(each) for each in row] for row in rows_of(key)]
    return Feedback(message, f"The right answer is {shown_rows(values)}.")


def _which(wrong: Sequence[Place], rows: Expr, columns: Expr) -> str:
    if len(wrong) == rows * columns:
        return "No entry is right." if len(wrong) > 1 else "That is not the right value."
    if len(wrong) > _MOST_LISTED:
        return f"{len(wrong)} entries are not right. The first is in row {wrong[0][0]}, column {wrong[0][1]}."
    if S.One in (rows, columns):
        numbers = listed(str(max(place)) for place in wrong)
        return f"Entry {numbers} is not right." if len(wrong) == 1 else f"Entries {numbers} are not right."
    if len(wrong) == 1:
        return "The entry in row {}, column {} is not right.".format(*wrong[0])
    return f"The entries at (row, column) {listed(map(str, wrong))} are not right."
