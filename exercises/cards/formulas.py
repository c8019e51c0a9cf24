"""What the checker needs to grade a card, worked out from a formula alone."""

import re
import unicodedata
from typing import Any

from exercises.cards.card import Card
from exercises.checker import Spec
from exercises.checker.read.spelling import GREEK
from exercises.checker.read.vocabulary import FUNCTIONS, INDICES, name_parts

LONGEST_FORMULA = 300
_WORDS = "|".join(sorted([*FUNCTIONS, "pi"], key=len, reverse=True))
_GREEK = "|".join(sorted(set(GREEK) - {"pi"}, key=len, reverse=True))
_NAME = re.compile(
    rf"\\?(?:{_WORDS})|(?:\\?(?P<greek>{_GREEK})|(?P<letter>[a-zA-Zα-ορ-ω]))"
    rf"(?P<subscript>_\{{?[a-z](?![a-z])|_?\{{?[0-9]+|[{INDICES}](?![a-z]))?|\\[a-zA-Z]+"
)
# As in `R'(h) =` or `\hat y =`.
_LABEL = re.compile(
    rf"^(?!\\?(?:{_WORDS})[(_])(\\(hat|bar) ?)?"
    r"\{?\\?[^\W\d]\w*\}?(_\{[^=]*\})?(\^?\{?\*\}?|'+)?(\([\w, ]*\))? *="
)
_ALL_MATHS = re.compile(r"(\$\$?)([^$]+)\1\.?")
_PROSE = re.compile(r"[^\W\d_]{3,}")
_SURE_SIGN = re.compile(r"[+*^²³=]| [-−] ")


def typed_fields(formula: str, letters: str = "") -> dict[str, Any]:
    """A typed card's fields, or a `ValueError`. `letters` overrides domains, as in `p=unit, y=data`."""
    if len(formula) > LONGEST_FORMULA:
        raise ValueError(f"The formula has more than {LONGEST_FORMULA} characters.")
    symbols = _symbols_in(formula)
    for declared in filter(str.strip, letters.split(",")):
        name, _, domain = map(str.strip, declared.partition("="))
        symbols = {other: kept for other, kept in symbols.items() if name_parts(other) != name_parts(name)}
        symbols[name] = domain or "real"
    kind = "equation" if _is_equation(formula) else "expression" if symbols else "number"
    fields = {"kind": kind, "key": formula, "symbols": symbols}
    Spec.of(fields)
    return fields


def as_written(card: Card) -> dict[str, str]:
    """What an author would enter to make the card. Letters that the formula shows are left out."""
    formula, symbols = card.part.get("key", ""), card.part.get("symbols", {})
    shown = _symbols_in(formula)
    letters = ", ".join(f"{name}={domain}" for name, domain in symbols.items() if shown.get(name) != domain)
    return {"front": card.front, "back": card.back, "formula": formula, "letters": letters}


def formula_on(back: str) -> dict[str, Any] | None:
    """The formula that a back is, if it is one: `km/h`, `to-do`, `1939 - 45` and a lone `$x$` are not."""
    if maths := _ALL_MATHS.fullmatch(back):
        formula = maths[2].strip()
        is_formula = bool(_SURE_SIGN.search(formula) or re.search(r"[-/]|\\(frac|sqrt|sum)", formula))
    else:
        formula = re.sub(r"\\(.)", r"\1", back)
        has_prose = _PROSE.search(re.sub(_WORDS, " ", formula))
        is_formula = bool(_SURE_SIGN.search(formula) and re.search("[a-z]", formula) and not has_prose)
    if not is_formula or _is_equation(formula) or "\n" in formula:
        return None
    try:
        return typed_fields(formula)
    except ValueError:
        return None


def _is_equation(formula: str) -> bool:
    """Whether a formula is an equation. The sign after a label, in a sum's limit or in a count makes none."""
    return "=" in re.sub(r"[{(][ijk] ?=|(#|count)\([^()]*\)|[<>!]=", "", _LABEL.sub("", formula))


def _symbols_in(formula: str) -> dict[str, str]:
    """The domains of a formula's letters: a series if it has an index inside a sum, or else real."""
    formula = unicodedata.normalize("NFKC", re.sub("[²³]", " ", _LABEL.sub("", formula)))
    has_sum = re.search(r"sum|prod|mean|count|[Σ∑#]", formula)
    names = _NAME.finditer(formula)
    found = [
        (stem, (name["subscript"] or "").lstrip("_{")) for name in names if (stem := name["greek"] or name["letter"])
    ]
    series = {stem for stem, subscript in found if has_sum and subscript in [*INDICES]}
    known = {*series, *INDICES, "n", "m"} if series else set()
    if re.search(r"e\s*\^", formula):
        known.add("e")
    singles = (f"{stem}_{subscript}".rstrip("_") for stem, subscript in found if stem not in known)
    return dict.fromkeys(sorted(series), "data") | dict.fromkeys(singles, "real")
