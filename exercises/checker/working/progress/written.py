"""A line as it is written, but for spelling and the order of terms and factors, and if asked without its padding."""

from fractions import Fraction
from functools import reduce

from gmpy2 import mpq

from exercises.checker.read.syntax import NOTHING, Node
from exercises.checker.read.trees import substituted
from exercises.checker.working.progress.products import Product, cancelled, factor, spelled
from exercises.checker.working.read.terms import Names

_MOST_TERMS, _HIGHEST_POWER, _LONGEST_NUMBER = 300, 12, 200
_SIZE = "n"
_ROOTS = {"sqrt": mpq(1, 2), "cbrt": mpq(1, 3)}
_MEANS = ("mean", "bar")


class Written:
    """Turns trees into lists of terms.

    To `unpad` is to drop zeros, ones and what cancels on sight, except for the terms and divisors that are `spared`. To
    `define` is to write out `let` names, variances and covariances. `by_means` takes each reading for its mean and
    each norm for its vector, as a rough way of multiplying them out.
    """

    def __init__(
        self,
        names: Names,
        *,
        unpad: bool = True,
        define: bool = False,
        by_means: bool = False,
        spared: frozenset[object] = frozenset(),
    ) -> None:
        self._definitions = names.definitions if define else {}
        self._unpad, self._define, self._by_means, self._spared = unpad, define, by_means, spared
        self.brackets: dict[str, list[Product]] = {}
        self._names_indices = self._in_quotient = False
        self.sums: list[list[Product]] = []  # the body of each sum that has been met

    def spelled(self, node: Node) -> str:
        return spelled(self.terms(node))

    def terms(self, node: Node) -> list[Product]:
        node = node.bare
        if node.kind != "sum":
            term = self._term(node)
            return self._opened(term) if term.number or not self._unpad else []
        signed = zip("+" + node.text, map(self._term, node.args), strict=True)
        terms = [-term if sign == "-" else term for sign, term in signed]
        if self._by_means:
            return terms
        if self._unpad:
            count, terms = sum(bool(term.number) for term in terms), cancelled(terms, self._spared)
            if self._in_quotient and 0 < len(terms) < count:  # as the quotient rule leaves it
                terms[0] = terms[0]._replace(merges=terms[0].merges + 1)
        opened = [inner for term in terms for inner in self._opened(term)]
        # Brackets that keep two cancelling terms apart are a step, as in (y - ybar) + (ybar - h).
        return opened if not self._unpad or len(terms) == 1 or cancelled(opened) == opened else terms

    def multiplied_out(self, terms: list[Product]) -> list[Product]:
        """With no like terms collected. If that would make too many, the brackets stay."""
        result: list[Product] = []
        for term in terms:
            brackets = {name: power for name, power in term.factors if name in self.brackets and power > 0}
            parts = [term._replace(factors=tuple(item for item in term.factors if item[0] not in brackets))]
            for name, power in brackets.items():
                inside = self.multiplied_out(self.brackets[name])
                if len(result) + len(parts) * len(inside) ** min(power, _HIGHEST_POWER) > _MOST_TERMS:
                    return terms
                for _ in range(power):
                    parts = [part.times(each) for part in parts for each in inside]
            result += parts
        return result

    def _opened(self, term: Product) -> list[Product]:
        is_bracket = len(term.factors) == 1 and term.factors[0][1] == 1 and term.factors[0][0] in self.brackets
        if not is_bracket or term.number not in ((1, -1) if self._unpad else (1,)):
            return [term]
        first, *others = (inner if term.number > 0 else -inner for inner in self.brackets[term.factors[0][0]])
        return [first._replace(merges=max(first.merges, term.merges - sum(each.merges for each in others))), *others]

    def _bracketed(self, terms: list[Product]) -> Product:
        if len(terms) <= 1:
            return terms[0] if terms else Product(mpq(0))
        opposite = [-term for term in terms]
        mine, theirs = spelled(terms), spelled(opposite) if self._unpad else ""
        is_turned, name = theirs > mine, f"({max(mine, theirs)})"
        self.brackets[name] = opposite if is_turned else terms
        bracket = factor(name, sum(term.merges for term in terms))
        return -bracket if is_turned else bracket

    def _term(self, node: Node) -> Product:
        node = node.bare
        if node.kind == "symbol" and node.text not in self._definitions:
            return factor(node.text)
        if (name := node.text.partition(" ")[0]) in self._definitions and node.kind not in ("call", "constant"):
            tree, _, parameters, _ = self._definitions[name]
            if node.kind != "applied" or " " not in node.text:
                return self._term(substituted(tree, dict(zip(parameters, node.args, strict=False))))
            for letter in node.text.split()[1:]:
                tree = Node("derivative", f"d {letter}", (tree,))
            return self._term(tree)
        match node.kind:
            case "number" if len(node.text) < _LONGEST_NUMBER and "e" not in node.text:
                return Product(
                    mpq(int(node.text) if node.text.isdigit() else Fraction(node.text.rstrip("%")))
                    / (100 if node.text.endswith("%") else 1)
                )
            case "sum":
                return self._bracketed(self.terms(node))
            case "signed":
                return -self._term(node.args[0]) if node.text == "-" else self._term(node.args[0])
            case "product" | "fraction":
                return self._product("*" + (node.text or "/"), node.args)
            case "power":
                return self._power(node.args[0], self._term(node.args[1]))
            case "size":
                return factor(_SIZE)
            case "series" | "element" if not node.args or (
                node.args[0].bare.kind == "index" and not self._names_indices
            ):
                return factor(f"mean({node.text}_^1*1)" if self._by_means else f"{node.text}_")
            case "statistic":
                name, *series = node.text.split()
                return self._call(name, [Node("series", one) for one in series])
            case "bracket":
                return self._call("abs", list(node.args))
            case "call" | "sum_sign":
                limits = [each for each in (*node.args[1:], *node.arguments[2:]) if not _goes_without_saying(each)]
                arguments = node.args[:1] if node.kind == "sum_sign" else node.arguments
                if node.text in ("sum", "prod"):
                    return self._call(node.text, [arguments[0], *limits])
                return self._call(node.text, [*arguments, *[each for each in node.args[1:] if each != NOTHING]])
        return self._opaque(f"∂{node.text[1:]}" if node.kind == "derivative" else node.text, list(node.args))

    def _opaque(self, name: str, args: list[Node]) -> Product:
        inside = [self.terms(arg) for arg in args]
        merges = sum(term.merges for terms in inside for term in terms)
        return factor(f"{name}({','.join(map(spelled, inside))})" if args else name, merges)

    def _product(self, operators: str, args: tuple[Node, ...]) -> Product:
        factors: list[Product] = []
        outer = self._in_quotient
        self._in_quotient = any(sign == "/" and arg.has("sum") for sign, arg in zip(operators, args, strict=True))
        terms = list(map(self._term, args))
        self._in_quotient = outer
        for place, (operator, term) in enumerate(zip(operators, terms, strict=True)):
            is_one = operators[place - 1 : place + 1] != "//" and operator == "/" and factors[-1] == term
            if is_one and self._unpad and term.factors not in self._spared:
                factors[-1] = Product()  # as in n/n
            elif operator == "/":
                factors.append(term.raised(-1) if term.number else factor("1/0"))
            else:
                is_negated = place > 0 and args[place].bare.kind == "signed"  # as the chain rule leaves `(-x_i)`
                factors.append(term._replace(merges=term.merges + is_negated))
        return reduce(lambda left, right: left.times(right, merging=self._unpad), factors)

    def _power(self, base: Node, exponent: Product) -> Product:
        if (base.kind, base.text) == ("constant", "e"):
            return factor(f"exp({spelled(self._opened(exponent))})", exponent.merges)
        if base.text.partition(" ")[0] == "sd" and exponent == Product(mpq(2)):
            return self._term(base._replace(text="var" + base.text.removeprefix("sd")))
        term, number = self._term(base), exponent.number
        is_small = abs(number) <= _HIGHEST_POWER and term.number and len(str(term.number)) < _LONGEST_NUMBER
        is_plain = self._unpad or (term.number == 1 and len(term.factors) == 1)
        if number.denominator == 1 and not exponent.factors and is_small and is_plain:
            return term.raised(int(number))
        return factor(f"power({spelled([term])},{spelled([exponent])})", term.merges + exponent.merges)

    def _call(self, name: str, args: list[Node]) -> Product:
        if name in _ROOTS or name == "inv":
            return self._power(args[0], Product(_ROOTS.get(name, mpq(-1))))
        if name in ("dot", "inner") or (name == "transpose" and args[0].bare.kind == "series"):
            return self._product("*" * len(args), tuple(args))
        if name == "norm" and [arg.bare.text for arg in args[1:]] == ["2"]:
            args = args[:1]
        if name == "norm" and self._by_means:
            self._by_means = False
            vector, self._by_means = self._term(args[0]), True
            return vector
        if name in ("abs", "norm") and self._unpad and len(args) == 1:
            term = self._term(args[0])
            return factor(f"{name}({spelled([term._replace(number=abs(term.number))])})", term.merges)
        if name in ("var", "cov") and self._define:
            centred = [Node("sum", "-", (arg, Node("call", "mean", (arg, NOTHING, NOTHING)))) for arg in args]
            return self._call("mean", [Node("product", "*", (centred[0], centred[-1]))])
        if name in _MEANS and args[0].bare.kind in ("series", "element") and args[0].bare.text not in self._definitions:
            return factor(f"mean({args[0].bare.text}_^1*1)")
        if name in ("sum", *_MEANS) and len(args) == 1:
            total = self._sum(args[0])
            return total if name == "sum" else total.times(factor(_SIZE).raised(-1), merging=self._unpad)
        return self._opaque({"ln": "log"}.get(name, name), args)

    def _sum(self, body: Node) -> Product:
        outer, self._names_indices = self._names_indices, len(_indices(body)) > 1
        terms = self.terms(body)
        self._names_indices = outer
        self.sums.append(terms)
        if self._by_means:
            return self._bracketed(terms).times(factor(_SIZE))
        if not self._unpad:
            return factor(f"sum({spelled(terms)})")
        number, factors, merges = self._bracketed(terms)
        merges += abs(number) != 1  # a number is still to be taken out
        inside = Product(factors=tuple(item for item in factors if item[0] != _SIZE))
        outside = Product(number, tuple(item for item in factors if item[0] == _SIZE), merges)
        return outside.times(factor(f"sum({spelled([inside])})"))


def _indices(node: Node) -> set[str]:
    """Those that it uses outside any sum or statistic of its own."""
    if node.kind == "sum_sign" or (node.kind == "call" and node.text in ("sum", *_MEANS)):
        return set()
    return {node.text} if node.kind == "index" else set().union(*map(_indices, node.args))


def _goes_without_saying(limit: Node) -> bool:
    limit = limit.bare
    if (limit.kind, limit.text) == ("relation", "="):
        return all(map(_goes_without_saying, limit.args))
    return limit.kind in ("nothing", "index", "size") or limit.text == "1"
