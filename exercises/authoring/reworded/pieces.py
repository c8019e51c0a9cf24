"""The pieces of an original text that an author may put into their own, such as `{{maths2}}`."""

import re

from exercises.authoring.prose import PLACEHOLDER, maths_spans
from exercises.authoring.template.wording import Wording
from exercises.checker.wording import code
from exercises.markup import formulas_in

NUMBER = re.compile(r"(?<![\w.])[-−]?\d+(?:\.\d+)?")
_PIECE = re.compile(r"original|rest|(?:sentence|maths|number)\d+")
_SENTENCE = re.compile(r"\S.*?(?:[.?!][*”)]*(?=\s)|(?=\n\n)|$)", re.DOTALL)
_GAP = "\ue000"  # holds a piece's place while the values are put in, since its LaTeX may have double braces


def pieces_of(original: str) -> dict[str, str]:
    formulas, prose = list(formulas_in(original)), original
    for formula in formulas:
        prose = prose[: formula.start()] + "x" * len(formula[0]) + prose[formula.end() :]
    sentences = list(_SENTENCE.finditer(prose))
    pieces = {"original": original, "rest": original[sentences[0].end() :].strip() if sentences else ""}
    for name, found in {"sentence": sentences, "maths": formulas, "number": list(NUMBER.finditer(prose))}.items():
        pieces |= {f"{name}{place}": original[each.start() : each.end()] for place, each in enumerate(found, start=1)}
    return pieces


def filled(text: str, original: str, wording: Wording, words: dict[str, str], *, is_stated: bool) -> str:
    """An author's text with pieces of the original, the version's `words` and its values. No text is the original."""
    if not text:
        return original
    text = wording.chosen(text.replace(_GAP, "")).text
    pieces, maths, taken = words | pieces_of(original), maths_spans(text), []

    def held(found: re.Match[str]) -> str:
        name = found[1].strip()
        if name in pieces:
            is_in_maths = any(start < found.start() < end for start, end in maths)
            taken.append("{" + pieces[name].strip("$") + "}" if is_in_maths else pieces[name])
            return _GAP
        if _PIECE.fullmatch(name):
            raise ValueError(f"In this version the original wording has no {code(name)}.")
        return found[0]

    with_values = (wording.stated if is_stated else wording.filled)(PLACEHOLDER.sub(held, text))
    return re.sub(_GAP, lambda _: taken.pop(0), with_values)
