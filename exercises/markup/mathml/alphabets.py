"""Bold, blackboard and other letters as the characters that Unicode has for them, since browsers have no other way."""

import unicodedata
from contextlib import suppress
from functools import lru_cache

_VARIANT_FORMS = {"ϵ": "EPSILON SYMBOL", "∂": "PARTIAL DIFFERENTIAL"}


@lru_cache(2048)
def in_alphabet(character: str, variant: str) -> str:
    """A character in one of MathML's variants, such as `bold-italic`, or in the nearest that has it."""
    name = _VARIANT_FORMS.get(character) or unicodedata.name(character, "")
    name = name.removeprefix("LATIN ").removeprefix("GREEK ").replace("LETTER ", "")
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    # A few letters, such as ℝ, were in Unicode before the rest of their alphabet. Digits are never italic.
    older = f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {name}"
    for each in f"MATHEMATICAL {style} {name}", older, f"MATHEMATICAL {style.removesuffix(' ITALIC')} {name}":
        with suppress(KeyError):
            return unicodedata.lookup(each)
    return "ℎ" if (character, variant) == ("h", "italic") else character
