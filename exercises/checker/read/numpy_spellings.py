"""NumPy's spellings, as the tokens of ordinary notation. Nothing is run."""

import re

from lark import Token

from exercises.checker.read.groups import Group, Item, applied, bracket, split
from exercises.checker.read.vocabulary import FUNCTIONS, Meaning
from exercises.checker.wording import InvalidAnswer, code

_MODULE = re.compile(r"(?>(?:(?:np|numpy|math|scipy|linalg|special|la|LA)\.)+)(?=([A-Za-z]\w*))")
_NUMBER_TYPE = re.compile(r"(?:float(?:32|64)?|int(?:32|64))(?=\()")
_ARRAY_TYPE = re.compile(r"(?:(?:as)?array|[Mm]atrix|tensor)(?=\s*\()")
_METHOD = re.compile(r"\.(?:(dot|mean|sum|prod|std|var|min|max|trace|transpose)(?=\()|(T|size|shape\[[01]\]))")
_AS_COLUMN = re.compile(r"\.(?:flatten\(\)|ravel\(\)|reshape\( *+-1 *+(?:, *+1 *+)?\))")
_PROPERTIES = {"T": "transpose", "size": "len", "shape[0]": "len", "shape[1]": "ncol"}
_SYNONYMS = {"maximum": "max", "minimum": "min", "absolute": "abs", "fabs": "abs", "matmul": "dot", "identity": "eye"}
_SYNONYMS |= {"vdot": "dot", "matrix_power": "power"}
_ARGUMENTS = {"square": 1, "log1p": 1, "power": 2, "pow": 2, "multiply": 2, "logaddexp": 2, "where": 3, "clip": 3}
_ADVICE = {
    "cov": "NumPy's `cov` is a matrix, and divides by `n - 1`. Write `cov(x, y)`.",
    "corrcoef": "NumPy's `corrcoef` is a matrix. Write `corr(x, y)`.",
}


def numpy_word(text: str, at: int, *, is_set: bool) -> tuple[int, Meaning] | None:
    """The length and the meaning of a module's name, or of a type that only wraps a value."""
    if module := _MODULE.match(text, at):
        name = module[1]
        if name in _ADVICE:
            raise InvalidAnswer(_ADVICE[name], at)
        if name in _SYNONYMS or name in _ARGUMENTS:
            return len(module[0] + name), (("NUMPY", ""), ("FUNCTION", _SYNONYMS.get(name, name)))
        return len(module[0]), (("NUMPY", ""),)
    if text.startswith("ddof", at):
        raise InvalidAnswer("Here `var` and `sd` divide by `n`. For `ddof=1` write `n var(y)/(n - 1)`.", at)
    wrapper = _NUMBER_TYPE.match(text, at) or (not is_set and _ARRAY_TYPE.match(text, at))
    return (len(wrapper[0]), ()) if wrapper else None


def method(text: str, at: int) -> tuple[int, Meaning] | None:
    if found := _AS_COLUMN.match(text, at):
        return len(found[0]), (("PROPERTY", "column"),)
    if not (found := _METHOD.match(text, at)):
        return None
    meaning = ("METHOD", FUNCTIONS.get(found[1], found[1])) if found[1] else ("PROPERTY", _PROPERTIES[found[2]])
    return len(found[0]), (meaning,)


def in_notation(call: Group) -> Group:
    """A call of NumPy's, as it would be written by hand."""
    name, at = call.name, call.start_pos
    if name in ("sum", "prod"):  # np.sum(y)**2 can only be the square of the sum
        return bracket([[call]], at)
    if name not in _ARGUMENTS:
        return call
    first, *others = parts = [bracket([part], at) for part in split(call.items, ",")]
    if len(parts) != _ARGUMENTS[name]:
        raise InvalidAnswer(f"{code(name)} takes {_ARGUMENTS[name]} in its brackets, not {len(parts)}.", at)
    if name == "where":
        return applied("cases", [others[:1], [first], others[1:]], at)
    if name == "clip":
        return applied("min", [[applied("max", [[first], others[:1]], at)], others[1:]], at)
    if name == "log1p":
        return applied("ln", [[Token("NUMBER", "1", at), Token("SIGN", "+", at), first]], at)
    if name == "logaddexp":
        terms = [applied("exp", [[part]], at) for part in parts]
        return applied("ln", [[terms[0], Token("SIGN", "+", at), terms[1]]], at)
    sign = Token("TIMES", "⊙", at) if name == "multiply" else Token("CARET", "^", at)
    second: Item = others[0] if others else Token("NUMBER", "2", at)
    return bracket([[first, sign, second]], at)
