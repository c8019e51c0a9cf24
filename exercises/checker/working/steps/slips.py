"""Names the slip behind a false step. A slip is named only if the step is proved once that slip is undone or made."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from sympy import Expr, Integer, S

from exercises.maths.arrays import Total, scaled
from exercises.maths.functions import BY_NODE
from exercises.maths.nodes import SIZE, Element, Over, add, divide, invert, multiply, negate, subtract
from exercises.maths.rewriting import rebuilt, replaced, rewritten, terms_of, walk

_MOST_PLACES = 12


class Slip(NamedTuple):
    name: str
    advice: str


SLIPS = {
    "sum-of-constant": Slip(
        "Sum of a constant", "A term that does not vary is added `n` times: `sum(h)` is `n h`, not `h`."
    ),
    "lost-chain-factor": Slip("Lost chain factor", "The chain rule also multiplies by the derivative of the inside."),
    "cancelled-sums": Slip("Sums cancelled", "A factor that varies with `i` cannot be cancelled between two sums."),
    "sum-of-products": Slip("Sum of products", "A sum of products is not the product of the sums."),
    "square-of-sum": Slip("Square of a sum", "The square of a sum is not the sum of the squares: it has cross terms."),
    "function-of-sum": Slip(
        "Function of a sum", "Logarithms, roots, bars and reciprocals cannot be taken term by term through a sum."
    ),
    "inequality-not-turned": Slip(
        "Inequality not turned round", "Multiplying or dividing by a negative number turns an inequality round."
    ),
    "inequality-reversed": Slip("Inequality the wrong way", "This inequality holds the other way round."),
    "not-strict": Slip("Not strict", "The two sides can be equal, so the inequality is not strict."),
    "sign-slip": Slip("Sign slip", "One term has the wrong sign."),
    "lost-factor": Slip("Factor of 2", "One term is off by a factor of 2."),
    "sum-for-mean": Slip("Sum for mean", "One term is off by a factor of `n`: a sum is not a mean."),
    "lost-solution": Slip("Solution lost", "This step loses a solution."),
    "gained-solution": Slip("Solution gained", "This step lets in a value that is no solution."),
}

Changes = dict[Expr, Expr]  # parts of a line, each with what is to stand in its place


def false_laws(mine: list[Expr], other: list[Expr]) -> Iterator[tuple[str, Changes]]:
    """What the parts of one line that the other lacks would become by a false law: all at once, and each alone."""
    kept = {node for value in other for node in walk(value)}
    parts = list(dict.fromkeys(node for value in mine for node in walk(value) if node not in kept))
    sums = [part for part in parts if type(part) is Over and part.args[0].name == "sum"][:_MOST_PLACES]
    outermost = [one for one in sums if not any(one is not each and one in walk(each) for each in sums)]
    laws: list[Callable[[Expr], Expr]] = [_constant_once, _through_the_sum, _through_the_mean]
    for law in laws:
        for chosen in [outermost] * (len(outermost) > 1) + [[one] for one in outermost]:
            slip = "sum-of-constant" if law is _constant_once else _slip_in_sums(chosen, mine + other)
            yield slip, {one: law(one) for one in chosen}
    for part in islice(filter(_is_applied_to_terms, parts), _MOST_PLACES):
        inside = terms_of(part.args[0])
        termwise = [rebuilt(part, [term, *part.args[1:]]) for term in inside]
        is_square = part.is_Pow and part.exp == 2
        yield "square-of-sum" if is_square else "function-of-sum", {part: add(*termwise)}
        if is_square and len(inside) == 2:  # (a - b)^2 taken for a^2 - b^2
            yield "square-of-sum", {part: subtract(*termwise)}


def wrong_terms(values: list[Expr]) -> Iterator[tuple[str, Changes]]:
    """A line with one term mended in sign or by a factor."""
    sums = (node for value in values for node in walk(value) if node.is_Add or isinstance(node, Total))
    terms = list(dict.fromkeys([*values, *[term for node in sums for term in node.args]]))[:_MOST_PLACES]
    factors = [("sign-slip", S.NegativeOne), ("lost-factor", Integer(2)), ("lost-factor", S.Half)]
    if any(node is SIZE for value in values for node in walk(value)):
        factors += [("sum-for-mean", SIZE), ("sum-for-mean", invert(SIZE))]
    return ((slip, {term: scaled(factor, term)}) for slip, factor in factors for term in terms)


def _is_applied_to_terms(node: Expr) -> bool:
    return (node.is_Pow or type(node) in BY_NODE) and len(terms_of(node.args[0])) > 1


def _with_readings(term: Expr, index: Expr, value: Callable[[Expr], Expr]) -> Expr:
    return rewritten(term, lambda part: value(part) if type(part) is Element and part.args[1] is index else None)


def _varies(term: Expr, index: Expr) -> bool:
    return _with_readings(term, index, negate) is not term


def _constant_once(node: Expr) -> Expr:
    _, body, index, _, last = node.args
    steady = [term for term in terms_of(body) if not _varies(term, index)]
    constant = add(*steady) if steady else _with_readings(body, index, lambda _: S.Zero)
    return subtract(node, multiply(add(last, S.NegativeOne), constant))


def _summed(node: Expr, body: Expr) -> Expr:
    return replaced(node, {node.args[1]: body})


def _through_the_sum(node: Expr) -> Expr:
    _, body, index, _, _ = node.args
    return add(
        *[
            _with_readings(term, index, lambda reading: _summed(node, reading))
            if _varies(term, index)
            else _summed(node, term)
            for term in terms_of(body)
        ]
    )


def _through_the_mean(node: Expr) -> Expr:
    _, body, index, _, last = node.args
    return multiply(last, _with_readings(body, index, lambda reading: divide(_summed(node, reading), last)))


def _slip_in_sums(sums: list[Expr], lines: list[Expr]) -> str:
    divisors = {part for line in lines for node in walk(line) if node.is_Pow and node.exp == -1 for part in walk(node)}
    if len(sums) > 1 and divisors & set(sums):
        return "cancelled-sums"
    inside = [node for one in sums for node in walk(one.args[1]) if _varies(node, one.args[2])]
    if any(type(node) in BY_NODE or (node.is_Pow and not (node.exp.is_Integer and node.exp > 0)) for node in inside):
        return "function-of-sum"
    return "square-of-sum" if any(node.is_Pow for node in inside) else "sum-of-products"
