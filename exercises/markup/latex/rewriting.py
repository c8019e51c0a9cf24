r"""Standard LaTeX in the terms that latex2mathml gets right. `\class`, which no text may use, carries what it lacks."""

import re
from collections import deque

from exercises.markup.latex.groups import Group, Item, parsed, skip_spaces, take_argument, written
from exercises.markup.latex.tables import as_matrix

_PLAIN = r"\text"
_TEXT = re.compile(r"\\(?:text(?:bf|it|md|normal|rm|sf|tt|up)?|emph|[hm]box)")
_FONT = re.compile(r"\\math(?:bb|bf|cal|frak|it|rm|scr|sf|tt)")
_IN_TEXT = re.compile(r"\\([%$&#_{}])|(\\[,:; ]|\\q?quad\b ?|~)|(\\l?dots\b)|[{}&%]")
_NAMED = re.compile(r"\\(?:math|text)(?:rm)?(?![a-z])|[{}]")
_UNSEEN = {r"\nonumber", r"\notag", r"\allowbreak", r"\nobreak"}
_SYNONYMS = {
    r"\arg": r"\operatorname{arg}",
    r"\sim": "∼",
    r"\hspace*": r"\hspace",
    r"\colon": r"\class{tight}{:}\;",
    r"\lvert": r"\class{opens}{|}",
    r"\lVert": r"\class{opens}{‖}",
    r"\dots": "…",
}
_DELIMITERS = {"<": r"\langle ", ">": r"\rangle "}
_SIZERS = re.compile(r"\\(?:left|right|middle|[bB]igg?[lmr]?)")
_ARG = re.compile(r"\\arg(?:\s|\\[,!;: ])*\\(min|max)(?![a-zA-Z])")


def for_converter(latex: str) -> str:
    latex = _ARG.sub(r"\\operatorname*{arg\\,\1}", latex)
    return _rewritten(parsed(re.sub(r"\\not\s*=", "≠", re.sub(r"(?<!\\):=", "≔", latex))))


def _rewritten(items: list[Item]) -> str:
    rest, pieces = deque(items), [""]
    while rest:
        item = rest.popleft()
        if isinstance(item, str):
            pieces.append(_command(item, rest) if item[0] == "\\" else item)
        elif item.environment:
            pieces.append(as_matrix(item.environment, item.items, _rewritten))
        elif item.opener == r"\left":
            pieces.append(_rewritten([item.opener, *item.items]))
            rest.extendleft([item.closer] if item.closer else [])
        else:
            pieces.append(item.opener + _rewritten(item.items) + item.closer)
    return "".join(pieces)


def _command(name: str, rest: deque[Item]) -> str:
    """Rewrites a command, and takes from the rest the arguments that it has used."""
    if _TEXT.fullmatch(name):
        return f"{{{_text(name, take_argument(rest))}}}"
    if _FONT.fullmatch(name):  # the converter looks a lone letter up, and finds `\mathrm{d}` italic
        return f"{{{name}{{ {_rewritten(_whole_argument(rest))}}}}}"
    if _SIZERS.fullmatch(name):
        delimiter = written(take_argument(rest))
        return f"{name} {_DELIMITERS.get(delimiter, delimiter)} "
    match name:
        case r"\operatorname" | r"\operatorname*" | r"\mathop":
            return _operator(name, rest)
        case r"\substack":
            return as_matrix("substack", take_argument(rest), _rewritten)
        case r"\cancelto":
            result, cancelled = _rewritten(take_argument(rest)), _rewritten(take_argument(rest))
            return rf"{{{{\cancel{{{cancelled}}}}}^{{\nearrow {result}}}}}"
        case r"\tag" | r"\tag*":
            tag = _text(_PLAIN, take_argument(rest))
            return rf"\qquad{tag}" if name.endswith("*") else rf"\qquad\text{{(}}{tag}\text{{)}}"
        case r"\limits" | r"\nolimits":
            skip_spaces(rest)
            return name if rest and rest[0] in ("_", "^") else " "
        case r"\label":
            take_argument(rest)
            return " "
    return " " if name in _UNSEEN else _SYNONYMS.get(name, name)


def _whole_argument(rest: deque[Item]) -> list[Item]:
    r"""Takes an argument, and that one's own if it is a command such as the second in `\mathbf\hat{y}`."""
    argument = take_argument(rest)
    if argument in ([r"\hat"], [r"\bar"], [r"\vec"], [r"\tilde"]):
        return [*argument, Group("{", take_argument(rest), "}")]
    return argument


def _operator(name: str, rest: deque[Item]) -> str:
    argument = take_argument(rest)
    skip_spaces(rest)
    is_under = bool(rest) and rest[0] == r"\limits"
    if rest and rest[0] in (r"\limits", r"\nolimits"):
        rest.popleft()
    words = _NAMED.sub("", written(argument)).replace(r"\,", "\u2009").strip()
    if "\\" in words or "^" in words or "_" in words:
        return rf"\,{{\mathrm{{ {_rewritten(argument)}}}}}"
    kind = "under" if is_under else "name" if name == r"\operatorname" else "limits"
    return rf"\class{{operator {kind}}}{{{_words(_PLAIN, words)}}}"


def _text(name: str, items: list[Item]) -> str:
    """Text, in which there may be maths between dollar signs, and text in another font."""
    rest, pieces, words = deque(items), [], ""
    name = _PLAIN if name.endswith("box") else name
    while rest:
        item = rest.popleft()
        if item == "$" and "$" in rest:
            inner = f"{{{_rewritten(list(iter(rest.popleft, '$')))}}}"
        elif isinstance(item, str) and _TEXT.fullmatch(item):
            inner = _text(item, take_argument(rest))
        else:
            words += written([item])
            continue
        pieces += [words and _words(name, words), inner]
        words = ""
    return "".join(pieces) + (_words(name, words) if words or not pieces else "")


def _words(name: str, words: str) -> str:
    def plain(found: re.Match[str]) -> str:
        character = found[1] or (" " if found[2] else "…" if found[3] else found[0].strip("{}"))
        return character and (character if character == " " else f"&#{ord(character)};")

    return name + "{" + _IN_TEXT.sub(plain, re.sub("[ \t\n]+", " ", words)) + "}"
