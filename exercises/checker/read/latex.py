"""Writes a syntax tree as LaTeX, in the student's order and brackets."""

import re

from exercises.checker.read.spelling import GREEK
from exercises.checker.read.syntax import BESIDE, NOTHING, Node
from exercises.checker.read.vocabulary import FILLERS, name_parts

_OPERATORS = "arccos arcsin arctan cos cosh cot coth csc det exp ln log max min sec sin sinh tan tanh"  # LaTeX's own
_SIGNS = {
    "±": r"\pm",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "∈": r"\in",
    "∪": r"\cup",
    "&": r"\text{ and }",
    "∨": r"\text{ or }",
    "{": r"\{",
    "}": r"\}",
    "inf": r"\infty",
    "none": r"\emptyset",
    "reals": r"\mathbb{R}",
    "count": r"\#",
    "‖": r"\|",
    "⟨": r"\langle ",
    "⟩": r"\rangle",
    **{name: f"\\{name}" for name in ("sum", "prod", *_OPERATORS.split())},
}
_FILLERS = {"eye": "I", "ones": r"\mathbf{1}", "zeros": r"\mathbf{0}"}
_SCRIPTED = ("abs", "transpose", "inv", "cases")  # which need brackets under a power
_STATISTICS = {"mean": r"\bar{{{}}}", "sd": r"\sigma_{{{}}}", "cov": r"\sigma_{{{}{}}}", "corr": "r_{{{}{}}}"}
_ENDS_IN_A_BAR = re.compile(r"\\bar\{\\?\w+\}$")


def latex(node: Node) -> str:
    """For people to see. Nothing reads it back, so a change of display belongs here and cannot change a mark."""
    return serialise(node)


def serialise(node: Node) -> str:
    """For keys and rules that are stored. Typed back it reads the same, and a regrade needs it never to change."""
    match node.kind:
        case "number":
            return _number(node.text)
        case "reference":  # to an earlier part, in a follow-through rule
            return f"<{node.text}>"
        case "word":
            return _SIGNS.get(node.text, node.text)
        case "statistic":
            name, *series = node.text.split()
            return _statistic(name, series)
        case "element":
            return f"{_name(node.text)}_{{{_position(node.args[0])}}}"
        case "items" | "relation" | "sum":
            return _joined(node)
        case "between":
            return _fenced(", ".join(map(serialise, node.args)), "[]")
        case "signed":
            return f"{_SIGNS.get(node.text, node.text)}{' ' * (node.text == '±')}{_unsigned(node.args[0])}"
        case "product":
            return _product(node)
        case "fraction":
            return rf"\frac{{{_inside(node.args[0])}}}{{{_inside(node.args[1])}}}"
        case "power":
            return f"{_base(node.args[0])}^{{{_inside(node.args[1])}}}"
        case "bracket":
            return _fenced("".join(map(serialise, node.args)), node.text)
        case "call" | "sum_sign":
            return _of_arrays(node) or _call(node)
        case "derivative" | "applied":  # in a working
            return _derived(node)
        case "grid":
            return _environment("bmatrix", [*map(serialise, node.args)], int(node.text))
        case "constant" if node.text in FILLERS:
            return _FILLERS[FILLERS[node.text]]
    return _name(node.text) if node.text else ""


def _number(text: str) -> str:
    if text.endswith("%"):
        return _number(text[:-1]) + r"\%" if "e" not in text else _fenced(rf"{_number(text[:-1])} \cdot 1\%")
    digits, _, exponent = text.partition("e")
    digits = ("0" if digits.startswith(".") else "") + digits.rstrip(".")
    return _fenced(rf"{digits} \cdot 10^{{{int(exponent)}}}") if exponent else digits


def _name(name: str) -> str:
    stem, subscript = name_parts(name) or ("x", "")
    letter = f"\\{stem}" if stem in GREEK else stem if len(stem) == 1 else rf"\mathrm{{{stem}}}"
    if subscript in ("bar", "hat"):
        return f"\\{subscript}{{{letter}}}" if len(stem) == 1 or stem in GREEK else f"{letter}_{{{subscript}}}"
    return f"{letter}_{{{subscript}}}" if subscript else letter


def _statistic(name: str, series: list[str]) -> str:
    if name in _STATISTICS and all(len(one) == 1 and one.isascii() for one in series):
        return _STATISTICS[name].format(*series)
    return _function(name) + _fenced(", ".join(map(_name, series)))


def _function(name: str) -> str:
    return _SIGNS.get(name, rf"\operatorname{{{name.replace('bar', 'mean')}}}")


def _fenced(inside: str, pair: str = "()") -> str:
    left, right = (_SIGNS.get(sign, sign) for sign in pair)
    return rf"\left{left}{inside}\right{right}"


def _inside(node: Node) -> str:
    """LaTeX for a place where the layout does the grouping, so that one pair of brackets is not needed."""
    is_plain_group = node.is_group and node.args and node.args[0].kind not in ("items", "relation")
    return serialise(node.args[0] if is_plain_group else node)


def _unsigned(node: Node) -> str:
    return _fenced(serialise(node)) if node.kind == "signed" else serialise(node)


def _joined(node: Node) -> str:
    write = _unsigned if node.kind == "sum" else serialise
    return serialise(node.args[0]) + "".join(
        f"{' ' * (sign != ',')}{_SIGNS.get(sign, sign)} {write(arg)}"
        for sign, arg in zip(node.text, node.args[1:], strict=True)
    )


def _reaches_right(node: Node) -> bool:
    return node.kind in ("call", "sum_sign") and node.text in ("sum", "prod")


def _product(node: Node) -> str:
    last = node.args[0]
    before, written = "", (_inside if node.text[0] == "/" else serialise)(last)  # `written` is the last factor
    for operator, factor in zip(node.text, node.args[1:], strict=True):
        if operator == "/":
            before, written, last = "", rf"\frac{{{before}{written}}}{{{_inside(factor)}}}", NOTHING
            continue
        before += _fenced(written) if _reaches_right(last) else written
        written, last = _unsigned(factor), factor
        needs_dot = operator != BESIDE or written[0].isdigit() or written.startswith(r"\frac")
        needs_dot |= written.startswith(r"\bar{") and bool(_ENDS_IN_A_BAR.search(before))  # or the two bars would join
        before += {"@": " @ ", "⊙": r" \odot "}.get(operator, r" \cdot " if needs_dot else " ")
    return before + written


def _base(node: Node) -> str:
    needs_brackets = node.kind == "fraction" or _reaches_right(node) or (node.kind == "call" and node.text in _SCRIPTED)
    return _fenced(serialise(node)) if needs_brackets else serialise(node)


def _position(node: Node) -> str:
    return serialise(node.bare) if node.bare.is_list else _inside(node)


def _environment(name: str, cells: list[str], columns: int) -> str:
    rows = r" \\ ".join(" & ".join(cells[start : start + columns]) for start in range(0, len(cells), columns))
    return rf"\begin{{{name}}} {rows} \end{{{name}}}"


def _scripted(node: Node) -> str:
    """LaTeX for a value that takes a subscript or a superscript."""
    is_whole = not node.args or node.kind in ("bracket", "grid") or (node.kind == "call" and node.text in _FILLERS)
    return serialise(node) if is_whole else _fenced(serialise(node))


def _of_arrays(node: Node) -> str:
    """A call that has a notation of its own in linear algebra, or pieces. It is "" for any other."""
    if node.kind != "call" or node.args[1] is not NOTHING or node.args[2] is not NOTHING:
        return ""
    match node.text, node.arguments:
        case "transpose" | "inv", [operand]:
            return _scripted(operand) + ("^{-1}" if node.text == "inv" else r"^{\top}")
        case "norm", [operand, *order] if len(order) < 2:
            return _fenced(serialise(operand), "‖‖") + "".join(f"_{{{_inside(each)}}}" for each in order)
        case "inner", [_, _]:
            return _fenced(", ".join(map(serialise, node.arguments)), "⟨⟩")
        case "eye" | "ones" | "zeros", [size]:
            return f"{_FILLERS[node.text]}_{{{serialise(size.bare)}}}"
        case "entry", [operand, *positions]:
            whole = _fenced(serialise(operand.bare))
            return f"{whole}_{{{', '.join(serialise(each.bare) for each in positions)}}}"
        case "cases", pieces:
            cells = [
                r"\text{if } " * (place % 2) + serialise(each.bare if place % 2 else each)
                for place, each in enumerate(pieces)
            ]
            return _environment("cases", cells + [r"\text{otherwise}"] * (len(cells) % 2), 2)
    return ""


def _call(node: Node) -> str:
    operand, lower, upper = node.args
    arguments = node.arguments
    if _reaches_right(node):
        return _sum_sign(node)
    if len(arguments) == 1 and upper is NOTHING:
        if node.text == "abs":
            return _fenced(_inside(operand), "||")
        if node.text == "bar" and lower is NOTHING and operand.bare.args:
            return rf"\overline{{{_inside(operand)}}}"
        if node.text in ("sqrt", "cbrt") or (node.text == "root" and lower.bare.kind in ("number", "size")):
            degree = {"sqrt": "", "cbrt": "[3]"}.get(node.text, f"[{serialise(lower.bare)}]")
            return rf"\sqrt{degree}{{{_inside(operand)}}}"
    return _function(node.text) + _scripts(lower, upper) + _fenced(", ".join(map(serialise, arguments)))


def _derived(node: Node) -> str:
    """The text is a sign or a named function, and then the letter of each derivative that is taken."""
    head, *letters = node.text.split()
    if node.kind == "applied" and len(node.args) == 1:
        return _name(head) + "'" * len(letters) + _fenced(serialise(node.args[0]))
    if node.kind == "applied":
        sign, operand = r"\partial", _name(head) + _fenced(", ".join(map(serialise, node.args))) * bool(node.args)
        if letters:
            below = " ".join(f"{sign} {_name(letter)}" for letter in letters)
            order = f"^{{{len(letters)}}}" * (len(letters) > 1)
            return rf"\frac{{{sign}{order} {_name(head)}}}{{{below}}}" + operand.removeprefix(_name(head))
        return operand
    operand, letter = _fenced(_inside(node.args[0])), _name(letters[0])
    sign = r"\partial" if head == "∂" else "d"
    return (rf"\nabla_{{{letter}}} " if head == "∇" else rf"\frac{{{sign}}}{{{sign} {letter}}} ") + operand


def _sum_sign(node: Node) -> str:
    body, lower, upper = node.args
    scripts = _scripts(lower, upper)
    if node.kind == "call":
        body, *limits = node.arguments
        if limits:
            scripts = "_{{{} = {}}}^{{{}}}".format(*map(serialise, limits))
    written = _fenced(serialise(body)) if body.kind in ("sum", "signed", "relation") else serialise(body)
    if node.text == "prod" and body.kind == "product":
        written = _fenced(written)
    return f"{_SIGNS[node.text]}{scripts} {written}"


def _scripts(lower: Node, upper: Node) -> str:
    pairs = (("_", lower), ("^", upper))
    return "".join(f"{mark}{{{serialise(script.bare)}}}" for mark, script in pairs if script is not NOTHING)
