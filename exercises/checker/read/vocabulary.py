"""The names that an answer may use, and every spelling of each."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import permutations
from typing import Any

from lark import Token

from exercises.checker.read.domains import Domain, Shaped, domain_of
from exercises.checker.read.spelling import GREEK
from exercises.checker.wording import code, listed
from exercises.maths.functions import TABLE

Symbols = tuple[tuple[str, Domain | Shaped], ...]
Meaning = tuple[tuple[str, str], ...]  # the tokens that a spelling stands for, as (type, text)

INDICES = "ijk"
_OF_DATA = ["min", "max", "sum", "prod product", "count", "mean avg average", "bar", "median med"]
_OF_DATA += ["var variance", "sd std stdev stddev", "cov covariance", "corr cor"]
OF_DATA = {spellings.split()[0] for spellings in _OF_DATA}
FUNCTIONS = {  # the name that each spelling stands for
    spelling: spellings.split()[0]
    for spellings in (*[row.spellings for row in TABLE], "root", *_OF_DATA)
    for spelling in spellings.split()
}
FILLERS = {"I": "eye", "ones": "ones", "zeros": "zeros"}  # sized by their place, and the function that takes a size
_OF_ARRAYS = ["transpose", "inv inverse", "det", "trace tr Tr", "dot", "inner", "outer", "norm", "solve", "diag"]
_OF_ARRAYS += ["len", "ncol", "column", "eye", "pinv", "lstsq"]
_UNSUPPORTED = re.compile(
    r"(?:arc|a)(?:sin|cos)h?|(?:arc|a)tan[h2]|(?:arc|a)?(?:cot|sec|csc)|floor|ceil|round|mode?|int|lim|diff|lg"
)
MOST_SIZES = 4
_NAME = re.compile(r"([A-Za-z][A-Za-z0-9]*?)(?:_?(bar|hat|[0-9]+)|_([A-Za-z0-9]+))?")
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}


def symbols_of(declared: object) -> Symbols:
    if not isinstance(declared, Mapping):
        raise ValueError("`symbols` must map each name to its domain.")
    named = tuple(declared.items())
    is_text = all(isinstance(domain, str) for _, domain in named)  # as a cache needs
    return _symbols(named) if is_text else _symbols.__wrapped__(named)


@lru_cache(maxsize=256)
def _symbols(named: tuple[tuple[object, object], ...]) -> Symbols:
    declared: dict[Any, object] = dict(named)
    for name in declared:
        if not isinstance(name, str) or len(name) > 30 or not name_parts(name):
            raise ValueError(f"{code(str(name))} cannot name a symbol: use letters, with a subscript if needed.")
    if len({name_parts(name) for name in declared}) < len(declared):
        raise ValueError("Two of the symbols are spellings of one name.")
    symbols = tuple((name, domain_of(name, domain)) for name, domain in declared.items())
    letters = [size for size in sizes_in(symbols) if size.isalpha()]
    if "n" in declared and any(isinstance(domain, Domain) and domain.is_series for _, domain in symbols):
        raise ValueError("With data, `n` is the number of readings and cannot be declared.")
    if taken := [size for size in letters if size in declared or size in "ijI"]:
        raise ValueError(f"{code(taken[0])} cannot be a size, since it is a symbol or an index too.")
    if len(letters) > MOST_SIZES:
        raise ValueError(f"The sizes may use {MOST_SIZES} letters at most.")
    return symbols


def sizes_in(symbols: Symbols) -> list[str]:
    """The letters and numbers that are sizes of data, vectors or matrices."""
    return list(dict.fromkeys(size for _, domain in symbols for size in domain.shape if size != "1"))


@lru_cache(maxsize=1024)
def name_parts(name: str) -> tuple[str, ...]:
    """A stem and a subscript: `w0` and `w_0` both give `("w", "0")`. Empty if this is no name."""
    match = _NAME.fullmatch("".join(_GREEK_NAMES.get(char, char) for char in name))
    return (match[1], match[2] or match[3] or "") if match else ()


class Vocabulary:
    def __init__(self, symbols: Symbols) -> None:
        self.domains = dict(symbols)
        self.sizes = sizes_in(symbols)
        self.arrays = [name for name, domain in symbols if isinstance(domain, Shaped)]
        self.matrices = [name for name, domain in symbols if domain.shape[1] != "1"]
        self.series = [name for name, domain in symbols if domain.is_series and name not in self.matrices]
        self.names = [*self.domains, *filter(str.isalpha, self.sizes)]
        # A declared `y_i` beside the series `y` is one reading outside a sum, and an element inside one.
        self.single_readings = {
            parts: name
            for name in self.domains
            if (parts := name_parts(name))[0] in self.series and parts[1] in [*INDICES]
        }
        self._meanings: dict[str, Meaning] = {
            spelling: meaning for name, meaning in self._names() for spelling in _spellings(name)
        }
        self.numbers = {name for name, domain in symbols if len(name) == 1 and not domain.is_series}  # of one letter
        self._longest = max(map(len, [*self._meanings, *FUNCTIONS]))

    def _names(self) -> Iterator[tuple[str, Meaning]]:
        """Each name with its meaning. Later names override earlier ones, so what is declared comes last."""
        yield from ((name, (("CONSTANT", name),)) for name in ("e", "pi"))
        yield from ((index, (("INDEX", index),)) for index in INDICES)
        for spellings in map(str.split, _OF_ARRAYS):
            # Where `t` is declared, `tr` is a product.
            usable = [name for name in spellings if len(name) > 2 or (self.arrays and name[0] not in self.domains)]
            yield from ((name, (("FUNCTION", spellings[0]),)) for name in usable)
        yield from ((name, (("CONSTANT", name),)) for name in FILLERS if self.sizes or name != "I")
        if "n" in self.sizes:
            yield from ((size, (("SIZE", size),)) for size in "nm")
        yield from ((size, (("SYMBOL", size),)) for size in self.sizes if size.isalpha() and size != "n")
        for name in self.series:
            yield f"{name}_bar", (("STATISTIC", f"mean {name}"),)
            yield f"mu_{name}", (("STATISTIC", f"mean {name}"),)
            for spread in ("sigma", "sd", "SD"):
                yield f"{spread}_{name}", (("STATISTIC", f"sd {name}"),)
            for end in ("min", "max"):
                yield f"{name}_{end}", (("STATISTIC", f"{end} {name}"),)
        for first, second in permutations(self.series, 2):
            yield f"sigma_{first}{second}", (("STATISTIC", f"cov {first} {second}"),)
            yield f"r_{first}{second}", (("STATISTIC", f"corr {first} {second}"),)
        if {"x", "y"} <= set(self.series):
            yield "r", (("STATISTIC", "corr x y"),)
        for name in self.domains:
            if name not in self.single_readings.values():
                yield name, (("SERIES" if name in self.series else "SYMBOL", name),)

    def is_array(self, token: Token) -> bool:
        """Whether the token names a whole vector or matrix."""
        names = {"SERIES": self.series, "SYMBOL": self.matrices, "CONSTANT": [*FILLERS]}
        return token in names.get(token.type, ())

    def match(self, word: str) -> tuple[int, Meaning] | None:
        """The longest name or function that `word` starts with, and its length."""
        if word not in self._meanings and word.lower() not in FUNCTIONS and _UNSUPPORTED.fullmatch(word.lower()):
            return None
        for length in range(min(len(word), self._longest + 1), 0, -1):
            start = word[:length]
            if start[-1] in INDICES and start[-1] not in self.names and start not in self.domains:
                meaning = self._meanings.get(start[:-1], (("", ""),))
                if meaning[0][0] == "SERIES":
                    return length, (("ELEMENT", meaning[0][1]), ("INDEX", start[-1]))
            if start in self._meanings:
                return length, self._meanings[start]
            if start.lower() in FUNCTIONS:
                return length, (("FUNCTION", FUNCTIONS[start.lower()]),)
        return None

    def unknown(self, word: str) -> str:
        """Why `word` cannot be used, and what may have been meant."""
        allowed = self.names
        near = [name for name in allowed if name.lower() in (word.lower(), word[0].lower())]
        near += get_close_matches(word.lower(), [*allowed, *FUNCTIONS], n=1, cutoff=0.76)
        guess = f" Did you mean {code(near[0])}?" if near and near[0] != word else ""
        offer = f"You can use {listed(map(code, allowed))}." if allowed else "Use numbers only."
        return f"{code(word)} is not a name or function known here.{guess} {offer}"


@lru_cache(maxsize=256)
def vocabulary_of(symbols: Symbols) -> Vocabulary:
    return Vocabulary(symbols)


@lru_cache(maxsize=1024)
def _spellings(name: str) -> set[str]:
    stem, subscript = name_parts(name) or (name, "")
    stems = {stem, GREEK.get(stem, stem)}
    if not subscript:
        return stems
    # Without its underscore `r_xy` would be a product, and so would `y_max`.
    is_product = (stem == "r" and not subscript.isdigit()) or subscript in ("min", "max")
    joints = ("_",) if is_product else ("_", "")
    return {f"{start}{joint}{subscript}" for start in stems for joint in joints}
