"""Cuts respelled text into tokens. Where letters run together, the declared names decide the cuts."""

import re

from lark import Token

from exercises.checker.read.array_tokens import identity, matrix_entry, raised_plus, sigmoid, transpose, with_norms
from exercises.checker.read.brackets import pair_brackets
from exercises.checker.read.environments import MATRIX_CLOSER, MATRIX_OPENER
from exercises.checker.read.numpy_spellings import method, numpy_word
from exercises.checker.read.spelling import BOLD, BREAK, CLOSING_BAR, OPENING_BAR
from exercises.checker.read.vocabulary import FILLERS, Meaning, Vocabulary
from exercises.checker.wording import InvalidAnswer, code

MOST_DIGITS = 300
LARGEST_POWER_OF_TEN = 1000

_LETTER = r"A-Za-z\u0391-\u039f\u03a1\u03a4-\u03c9"  # without capital pi and sigma
_WORD = re.compile(rf"[{_LETTER}][{_LETTER}0-9_]*")
_NUMBER = re.compile(r"([0-9]+\.[0-9]+|[0-9]+(?:\.(?![.(]))?|\.[0-9]+)(?:[eE]([+-]?[0-9]+)(?![.^0-9]))?(\s*%)?")
_BRACKET_NEXT = re.compile(rf"[\s{BREAK}]*[(\[{{]")
_RAISED_INDEX = re.compile(r"\^(?:\{\([ijk]\)\}|\([ijk]\)|\{[ijk]\}|[ijk])")  # y^{(i)}, as some courses write y_i
_MAY_BE_OF_ARRAYS = f"^'T⊤†.·FI{BOLD}"
_OPERAND = re.compile(rf"\(|[{_LETTER}]+")
_INDEX_IN_BRACKETS = re.compile(r"\[|\([ijk]\)")

_SIGNS: dict[str, tuple[str, str]] = {
    sign: (kind, sign)
    for kind, signs in {
        "SIGN": "+-±",
        "TIMES": "*/·@⊙",
        "CARET": "^",
        "UNDER": "_",
        "OPEN": "([{⟨" + MATRIX_OPENER,
        "CLOSE": ")]}⟩" + MATRIX_CLOSER,
        "BAR": "|",
        "NORM": "‖",
        "RELATION": "=<>≤≥≠∈",
        "SEPARATOR": ",;:∪",
    }.items()
    for sign in signs
} | {
    OPENING_BAR: ("OPEN", "|"),
    CLOSING_BAR: ("CLOSE", "|"),
    "Σ": ("SUM_SIGN", "sum"),
    "Π": ("SUM_SIGN", "prod"),
    "#": ("FUNCTION", "count"),
    "∞": ("WORD", "inf"),
    "⋯": ("WORD", "dots"),
    "∅": ("WORD", "none"),
}
_JOINTS = {"frac": ("FRAC", "frac"), "and": ("AND", "and"), "or": ("SEPARATOR", "or")}
_KEYWORDS = _JOINTS | {
    **dict.fromkeys(["if", "when", "for"], ("IF", "if")),
    **dict.fromkeys(["else", "otherwise", "elsewhere"], ("ELSE", "else")),
    "inf": ("WORD", "inf"),
}
_SET_KEYWORDS = _JOINTS | {
    "between": ("BETWEEN", "between"),
    "to": ("TO", "to"),
    "in": ("RELATION", "∈"),
    **dict.fromkeys(["u", "union"], ("SEPARATOR", "∪")),
    **dict.fromkeys(["inf", "infty", "infinity", "oo"], ("WORD", "inf")),
    **dict.fromkeys(["none", "empty"], ("WORD", "none")),
    **dict.fromkeys(["r", "reals"], ("WORD", "reals")),
}


def tokenise(text: str, start: int, vocabulary: Vocabulary, *, is_set: bool, is_matrix: bool = False) -> list[Token]:
    tokens: list[Token] = []
    at, has_arrays = start, is_matrix or bool(vocabulary.sizes)
    while at < len(text):
        char = text[at]
        if char == " ":
            at += 1
        elif char == "." and text.startswith("...", at):
            tokens.append(Token(*_SIGNS["⋯"], at))
            at += 3
        elif char in _MAY_BE_OF_ARRAYS and (found := _of_arrays(text, at, tokens, vocabulary, has_arrays)):
            tokens.extend(Token(kind, value, at) for kind, value in found[1])
            at += found[0]
        elif char in _SIGNS:
            tokens.append(Token(*_SIGNS[char], at))
            at += 1
        elif char.isspace() or char in (BREAK, BOLD):
            at += 1
        elif number := _NUMBER.match(text, at):
            _check_number(number, vocabulary)
            tokens.append(Token("NUMBER", "".join(number[0].split()).lower(), at))
            at = number.end()
        elif word := _WORD.match(text, at):
            length, meaning = _word(word, vocabulary, is_set)
            tokens += [Token(kind, value, at) for kind, value in meaning]
            at += length
        else:
            raise InvalidAnswer(f"{code(char)} has no meaning here.", at)
    if "‖" in text or (has_arrays and "||" in text):
        tokens = with_norms(tokens, vocabulary)
    pair_brackets(tokens, intervals=is_set)
    return tokens


def _of_arrays(
    text: str, at: int, tokens: list[Token], vocabulary: Vocabulary, has_arrays: bool
) -> tuple[int, Meaning] | None:
    char, following = text[at], text[at + 1 : at + 2]
    if char == "·":  # where no vector can be, it is one more spelling of a product
        return None if has_arrays or "," in text else (1, (("TIMES", "*"),))
    if char == BOLD:
        return (2, (("CONSTANT", "ones" if following == "1" else "zeros"),)) if has_arrays else None
    if char == "F":  # the Frobenius norm
        is_order = len(tokens) > 1 and tokens[-1].type == "UNDER" and tokens[-2] in ("‖", "|")
        return (1, (("WORD", "F"),)) if is_order else None
    if char == "I":
        return identity(text, at, vocabulary) if has_arrays else None
    if char != ".":
        return transpose(text, at, tokens, vocabulary) or raised_plus(text, at, tokens, vocabulary)
    if not (has_arrays and tokens and (vocabulary.is_array(tokens[-1]) or tokens[-1].type == "CLOSE")):
        return method(text, at)
    if following == "*":
        return 2, (("TIMES", "⊙"),)
    is_dot = (operand := _OPERAND.match(text, at + 1)) and (operand[0] == "(" or operand[0] in vocabulary.series)
    return method(text, at) or ((1, (("TIMES", "·"),)) if is_dot else None)


def _check_number(number: re.Match[str], vocabulary: Vocabulary) -> None:
    at = number.start()
    if len(number[0]) > MOST_DIGITS or abs(int(number[2] or 0)) > LARGEST_POWER_OF_TEN:
        raise InvalidAnswer(f"A number may have {MOST_DIGITS} digits, and reach `1e{LARGEST_POWER_OF_TEN}`.", at)
    if number.string.startswith(".", number.end()) and not number.string.startswith("...", number.end()):
        raise InvalidAnswer("A decimal point is out of place in this number.", at)
    if number[2] and number[0][len(number[1])] in vocabulary.domains:
        raise InvalidAnswer(f"{code(number[0])} could be a power of ten or a product. Add `*` or `10^`.", at)


def _word(word: re.Match[str], vocabulary: Vocabulary, is_set: bool) -> tuple[int, Meaning]:
    text, at = word.string, word.start()
    if word[0] in vocabulary.numbers:  # as most words are
        return len(word[0]), (("SYMBOL", word[0]),)
    found = _keyword(word[0], vocabulary, is_set) or numpy_word(text, at, is_set=is_set)
    return found or sigmoid(text, at, vocabulary) or _name(word, vocabulary, is_set)


def _keyword(word: str, vocabulary: Vocabulary, is_set: bool) -> tuple[int, Meaning] | None:
    keyword = (_SET_KEYWORDS if is_set else _KEYWORDS).get(word.lower())
    return (len(word), (keyword,)) if keyword and word not in vocabulary.domains else None


def _name(word: re.Match[str], vocabulary: Vocabulary, is_set: bool) -> tuple[int, Meaning]:
    text, at = word.string, word.start()
    found = vocabulary.match(word[0])
    if is_set and not vocabulary.domains and re.fullmatch(r"[^e](_?[0-9])?", word[0]) and word[0] != "π":
        return len(word[0]), (("SYMBOL", word[0]),)  # with nothing declared, any letter may stand for the member
    if not found:
        raise InvalidAnswer(vocabulary.unknown(_whole_word(text, at)), at)
    length, meaning = found
    (kind, name), end = meaning[-1], at + length
    following = text[end : end + 1]
    if name == "bar" and text[at - 1 : at].isalpha():  # as in hbar, where h is no series
        raise InvalidAnswer(vocabulary.unknown(_whole_word(text, at)), at)
    is_applied = kind == "FUNCTION" and not following.isalnum()
    is_spelled_out = length > 1 and all(letter in vocabulary.domains for letter in text[at:end])
    if kind in ("FUNCTION", "CONSTANT") and is_spelled_out and not is_applied and following != BREAK:
        product, command = code("*".join(text[at:end])), code("\\" + name)
        raise InvalidAnswer(f"{code(text[at:end])} could mean {product} or {command}. Write the one you mean.", at)
    if (kind, name) == ("FUNCTION", "dot") and not text.startswith("(", end) and text[at - 1 : at] == " ":
        return length, (("TIMES", "·"),)  # x dot y
    if kind == "FUNCTION":
        is_sign = name in ("sum", "prod") and not _BRACKET_NEXT.match(text, end)
        return length, (("SUM_SIGN", name),) if is_sign else meaning
    if name in FILLERS and kind == "CONSTANT":
        return length, meaning
    if name in vocabulary.matrices and (entry := matrix_entry(name, text, end, vocabulary)):
        return length + entry[0], entry[1]
    if kind == "SERIES" and (following == "_" or following.isdigit() or _INDEX_IN_BRACKETS.match(text, end)):
        return length + (following == "_"), (("ELEMENT", name),)
    if kind == "SERIES" and (raised := _RAISED_INDEX.match(text, end)):
        return raised.end() - at, (("ELEMENT", name), ("INDEX", raised[0].strip("^{}()")))
    is_upper_limit = (kind == "SIZE" or name in vocabulary.sizes) and following == "_" and text[at - 1 : at] == "^"
    if (following == "_" and not is_upper_limit) or following.isdigit():
        message = vocabulary.unknown(word[0])
        if following.isdigit():
            message += f" For a power or a product write {code(f'{name}^{following}')} or {code(following + name)}."
        raise InvalidAnswer(message, at)
    return length, meaning


def _whole_word(text: str, at: int) -> str:
    return next(word[0] for word in _WORD.finditer(text) if word.end() > at)
