"""The tokens that only vectors and matrices have: transposes, pairs of subscripts, and the bars of a norm."""

import re
from itertools import accumulate

from lark import Token

from exercises.checker.read.brackets import ENDS_A_VALUE
from exercises.checker.read.domains import Domain
from exercises.checker.read.spelling import BREAK
from exercises.checker.read.vocabulary import INDICES, Meaning, Vocabulary, name_parts
from exercises.checker.wording import InvalidAnswer, code

_GAP = rf"[\s{BREAK}]*+"
_TRANSPOSE = re.compile(rf"(?:\^{_GAP}(?:([{{(]){_GAP})?(-?){_GAP})?(?P<mark>[Tt⊤'])(?(1){_GAP}[}})])")
_WORD = re.compile(r"\w*")
_PAIR = re.compile(
    r"_?([a-z1-9])([a-z1-9])(?![0-9])|_[{(] *+([a-z1-9]) *+([a-z1-9]) *+[})]|_(\w+)" + BREAK + r"\[(\w+)\]"
)
_PAIR_IN_BRACKETS = re.compile(r"_(?=[{(][^{}()]*,)|(?=\[ *[ijk] *, *\w+ *\]|\[ *\w+ *, *[ijk] *\])")
_IDENTITY = ("CONSTANT", "I")
_SQUARE_SIZE = re.compile(r"_\{ *+(\w) *+[*x,] *+\1 *+\}|([2-9])(?![0-9])")
_LEFT_DIVISION = re.compile(r"[)A-Z] *+\\(?:[A-Za-z](?![a-z])|[( ])")
_SIGMA = re.compile(rf"(?:σ|sigma)(?={_GAP}\((?:{_GAP}([A-Za-z]+)(_\w)?{_GAP}\))?)")
_RAISED_PLUS = re.compile(r"\^(?:\{[+†]\}|[+†](?![0-9]))|†")
_POSITIVE_PART = re.compile(r"\^(?:\{\+\}|\+(?=\s*+(?:$|[-+)])))")
_NUMBERS_IN_BRACKETS = re.compile(r"\[ *([0-9]) *, *([0-9]) *\]")


def transpose(text: str, at: int, tokens: list[Token], vocabulary: Vocabulary) -> tuple[int, Meaning] | None:
    """`^T`, `'` and their kin, unless the letter starts a name."""
    if not tokens or tokens[-1].type not in (*ENDS_A_VALUE, "BAR") or not (found := _TRANSPOSE.match(text, at)):
        return None
    mark, is_raised = found["mark"], found[0].startswith("^")
    follows_array = vocabulary.is_array(tokens[-1]) or tokens[-1].type in ("CLOSE", "TRANSPOSE")
    if mark in "Tt" and vocabulary.match(_WORD.findall(text, found.start("mark"))[0]):
        return None
    if not (follows_array or (is_raised and vocabulary.sizes)) or (
        mark == "t" and not (is_raised and vocabulary.sizes)
    ):
        return None
    if mark == "T" and not is_raised and text[at - 1].isspace():  # but XTX is what is left of a pasted XᵀX
        return None
    return len(found[0]), (("PROPERTY", "inv"),) * bool(found[2]) + (("TRANSPOSE", "^T"),)


def identity(text: str, at: int, vocabulary: Vocabulary) -> tuple[int, Meaning] | None:
    """`I`, and the `Id` or `I2` that is left when a subscript is pasted as plain text, which is never a product."""
    word = _WORD.findall(text, at)[0]
    if word in vocabulary.domains or ((found := vocabulary.match(word)) and found[1] != (_IDENTITY,)):
        return None
    if square := _SQUARE_SIZE.match(text, at + 1):
        size = _position(square[1] or square[2], vocabulary)
        return (1 + len(square[0]), (_IDENTITY, ("UNDER", "_"), size)) if size else None
    has_size = word[1:2] in vocabulary.sizes or (word[1:2] == "d" and not vocabulary.match(word[1:]))
    return 1 + (has_size and not word.startswith("Idet")), (_IDENTITY,)


def refuse_left_division(text: str, vocabulary: Vocabulary) -> None:
    """MATLAB's `A\\b` would otherwise be read as LaTeX, and so as a product."""
    if vocabulary.matrices and text.count("\\") == 1 and _LEFT_DIVISION.search(text):
        raise InvalidAnswer("A backslash does not divide here. Write `inv(A) b`, or `solve(A, b)`.")


def raised_plus(text: str, at: int, tokens: list[Token], vocabulary: Vocabulary) -> tuple[int, Meaning] | None:
    """The pseudoinverse `X^+` or `X†`. Where there are no matrices, `(1 - z)^+` is the positive part."""
    if not tokens or not (found := _RAISED_PLUS.match(text, at)):
        return None
    if vocabulary.matrices and (tokens[-1] in vocabulary.matrices or tokens[-1] == ")"):
        return len(found[0]), (("PROPERTY", "pinv"),)
    is_positive_part = tokens[-1] in (")", "]") and _POSITIVE_PART.match(text, at)
    return (len(found[0]), (("PROPERTY", "relu"),)) if is_positive_part else None


def sigmoid(text: str, at: int, vocabulary: Vocabulary) -> tuple[int, Meaning] | None:
    """`σ(…)`, where it can be neither a declared letter nor the spread of data."""
    found = _SIGMA.match(text, at)
    if not found or ("sigma", "") in map(name_parts, vocabulary.domains):
        return None
    domains = {name: domain for name, domain in vocabulary.domains.items() if isinstance(domain, Domain)}
    data = [name for name, domain in domains.items() if domain.is_series]
    if found[1] in vocabulary.series and (found[1] in ("x", "y") or (found[1] in data and not found[2])):
        return None
    is_classifying = vocabulary.arrays or any(domain.choices for domain in domains.values())
    inside = _bracketed(text, found.end())
    may_be_spread = not is_classifying and any(re.search(rf"{name}(?![_ijk0-9\[])", inside) for name in data)
    return None if may_be_spread else (len(found[0]), (("FUNCTION", "sigmoid"),))


def _bracketed(text: str, start: int) -> str:
    """From `start` to the end of the first bracket."""
    opened = text.index("(", start)
    depths = accumulate((char == "(") - (char == ")") for char in text[opened:])
    return text[start : next((place for place, depth in enumerate(depths, opened) if not depth), None)]


def matrix_entry(name: str, text: str, end: int, vocabulary: Vocabulary) -> tuple[int, Meaning] | None:
    """What follows a matrix's name, if that makes it one entry, as in `X_ij`, `X_{i,j}` or `X[i][j]`."""
    if opening := _PAIR_IN_BRACKETS.match(text, end):
        return len(opening[0]), (("ELEMENT", name),)
    if numbers := _NUMBERS_IN_BRACKETS.match(text, end):
        entry, product = code(f"{name}_{numbers[1]}{numbers[2]}"), code(f"{name} * {numbers[0]}")
        raise InvalidAnswer(f"This could mean {entry} or {product}. Write the one you mean.", end)
    if pair := _PAIR.match(text, end):
        row, column = (_position(each, vocabulary) for each in pair.groups() if each)
        if row and column and (pair[0].startswith("_") or row[0] == column[0] == "INDEX"):
            return len(pair[0]), (("ELEMENT", name), ("OPEN", "{"), row, ("SEPARATOR", ","), column, ("CLOSE", "}"))
    if text.startswith(("_", "[i", "[:"), end):
        raise InvalidAnswer(f"An entry of {code(name)} has a row and a column, as in {code(f'{name}_ij')}.", end)
    return None


def _position(written: str, vocabulary: Vocabulary) -> tuple[str, str] | None:
    if written.isascii() and written.isdigit() and len(written) < 3:
        return "NUMBER", written
    if written in vocabulary.sizes:
        return "SIZE" if written == "n" else "SYMBOL", written
    return ("INDEX", written) if written in [*INDICES] else None


def with_norms(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Pairs up each `‖`, and each `||` round a vector. Other bars are absolute values, and are left as they are."""
    done: list[Token] = []
    roles: list[str] = []  # what each of `done` is, if it is a single bar
    opened: list[tuple[str, int]] = []
    pending = tokens[::-1]
    while pending:
        token = pending.pop()
        role = token.type
        if role in ("BAR", "NORM"):
            closes = opened[-1][0] if opened and roles[-1] in ENDS_A_VALUE else ""
            is_double = role == "BAR" and closes != "|" and bool(pending) and pending[-1].type == "BAR"
            if is_double and (pending[-1].start_pos or 0) == (token.start_pos or 0) + 1:
                pending.pop()
                token = Token("NORM", "||", token.start_pos)
            role = "CLOSE" if closes == token.value else "OPEN"
            if role == "OPEN":
                opened.append((token.value, len(done)))
            elif (start := opened.pop()[1]) >= 0 and token == "||" and not any(map(vocabulary.is_array, done[start:])):
                return _unpaired(tokens)
            if token.type == "NORM":
                token = Token(role, "‖", token.start_pos)
        done.append(token)
        roles.append(role)
    return _unpaired(tokens) if opened else done


def _unpaired(tokens: list[Token]) -> list[Token]:
    if norm := next((token for token in tokens if token.type == "NORM"), None):
        raise InvalidAnswer("The bars `‖` do not pair up: one is missing or misplaced.", norm.start_pos)
    return tokens
