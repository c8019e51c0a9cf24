"""One spelling for the many ways of typing a sign: plain text, LaTeX and Unicode."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable

from exercises.checker.read.environments import without_environments

BREAK = "\u2063"  # ends a word without counting as a space
OPENING_BAR, CLOSING_BAR = "⟦", "⟧"
BOLD = "\u2064"  # before a 0 or a 1 that may be a vector

_Replacement = str | Callable[[re.Match[str]], str]

GREEK = dict(
    zip(
        re.findall(
            r"\w+",
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi"
            " psi omega Gamma Delta Theta Lambda Phi Psi Omega",
        ),
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΦΨΩ",
        strict=True,
    )
)


def _spelled(meanings: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, spellings in meanings.items() for spelling in spellings.split()}


_COMMANDS = GREEK | _spelled(
    {
        "": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr limits nolimits displaystyle textstyle !",
        " ": "quad qquad , ; : ( ) [ ]",
        "*": "times ast star",
        "·": "cdot bullet",
        "⊙": "odot",
        "†": "dagger dag",
        "⊤": "top intercal",
        "‖": "| Vert lVert rVert",
        "⟨": "langle",
        "⟩": "rangle",
        "/": "div",
        "<": "lt",
        ">": "gt",
        "≤": "le leq leqslant",
        "≥": "ge geq geqslant",
        "≠": "ne neq",
        "=": "approx simeq",
        "±": "pm",
        "Σ": "sum Sigma",
        "Π": "prod Pi",
        "∞": "infty",
        "...": "dots ldots cdots",
        "∪": "cup",
        "∈": "in",
        "∅": "emptyset varnothing",
        "∂": "partial",
        "'": "prime",
        ":": "mid colon",
        "|": "vert",
        OPENING_BAR: "lvert",
        CLOSING_BAR: "rvert",
        "{": "{ lbrace",
        "}": "} rbrace",
        "[": "lbrack",
        "]": "rbrack",
        "#": "#",
        "%": "%",
        "ε": "varepsilon",
        "φ": "varphi",
        " or ": "lor vee",
        " and ": "land wedge",
        f"{BREAK}frac{BREAK}": "frac dfrac tfrac cfrac",
        f"{BREAK}bar{BREAK}": "bar overline",
    }
)

_SIGNS = _spelled(
    {
        "-": "− – — ‐ ‑ ー ｰ ―",
        "*": "× ∗ ⋆",
        "·": "· ⋅ ∙ • ・",
        ",": "、 ､ ،",
        ".": "。 ｡ ٫",
        ";": "؛",
        "%": "٪",
        "[": "【 〔 「",
        "]": "】 〕 」",
        "⟨": "〈 \u2329",
        "⟩": "〉 \u232a",
        "‖": "∥ ║",
        f"^T{BREAK}": "ᵀ",
        f"{BOLD}1": "𝟏 𝟙",
        f"{BOLD}0": "𝟎",
        "/": "÷ ⁄ ∕",
        "≤": "⩽ ≦",
        "≥": "⩾ ≧",
        "=": "≈ ≃",
        "Σ": "∑",
        "Π": "∏",
        "|": "∣ │",
        "'": "′ ’ ‘ ´ ʼ ʹ ٬",
        "''": "″ ”",
        "^": "ˆ",
        "∅": "Ø ⌀",
        " reals ": "ℝ",
        " or ": "∨",
        " and ": "∧",
        f"{BREAK}sqrt{BREAK}": "√",
        f"{BREAK}root_{{3}}": "∛",
        f"{BREAK}root_{{4}}": "∜",
        "": "\u200b \u200c \u200d \u2060 \u2061 \u2062 \u2064 \ufeff \u200e \u200f \u061c \u20d7 \u20d1",
    }
)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵐʲᵏˣʸᶻʰʷᵃᵇᵖᵗ", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙₘₓᵧ"
_UNICODE = re.compile(f"([{_RAISED}]+)|([{_LOWERED}]+)|([¼-¾⅐-⅞])|[^\\x00-\\x7f]")
_LETTER = r"A-Za-z\u0391-\u03c9"
_VECTOR_STYLE = r"\\(?:vec|overrightarrow|mathbf|mathbb|mathds|boldsymbol|bm|pmb|textbf|underline)(?![A-Za-z])\s*+"
_SUM = r"((?i:sum|prod)|[ΣΠ])"
_ONE_LETTER = rf"(?:\{{[\s{BREAK}]*([{_LETTER}])[\s{BREAK}]*\}}|{BREAK}?([{_LETTER}]))"
_RANGE = r"\s*+([ijk])\s*+=\s*+([0-9]+)\s*+(?:to|\.\.\.?|[,:])\s*+([0-9]+|[nm](?:-[0-9])?)(?!\w)\s*+"


def _in_threes(mark: str, least: int) -> str:
    return rf"(?<![\w.'^])[1-9][0-9]{{0,2}}(?:{mark}[0-9]{{3}}){{{least},}}+(?![0-9]|{mark}[0-9])"


def _joined(digits: re.Match[str]) -> str:
    return "".join(filter(str.isdigit, digits[0]))


# Applied in order, each only if its first item occurs in the text.
_LATEX_RULES: list[tuple[str, str, _Replacement]] = [
    ("\\left", r"\\left\s*(?:\||\\l?vert)", OPENING_BAR),
    ("\\right", r"\\right\s*(?:\||\\r?vert)", CLOSING_BAR),
    ("{R}", r"\\mathbb\s*\{R\}", " reals "),
    ("\\", rf"{_VECTOR_STYLE}(?:\{{\s*([01])\s*\}}|([01]))", rf"{BOLD}\1\2"),
    ("\\", rf"{_VECTOR_STYLE}(?:\{{([^{{}}]*)\}})?", rf"{BREAK}\1{BREAK}"),
    ("{", r"\\(?:operatorname|text(?:rm|it)?|math(?:rm|it|sf)|mbox)\*?\s*\{([^{}]*)\}", rf"{BREAK}\1{BREAK}"),
    ("\\boxed", r"^[\s$]*\\boxed\s*\{(.*)\}[\s$]*$", r"\1"),
    ("frac", r"(\\[dt]?frac)\s*([0-9A-Za-z])\s*([0-9])", r"\1{\2}{\3}"),
    ("frac", r"(\\[dt]?frac)\s*([0-9])", r"\1{\2}"),
    ("\\sqrt", r"\\sqrt\s*\[([^][]*)\]", r"\\root_{\1}"),
    ("\\sqrt", r"\\sqrt\s*([0-9])(?![0-9.])", r"\\sqrt{\1}"),
]
_PLAIN_RULES: list[tuple[str, str, _Replacement]] = [
    ("$", r"\$", " "),
    ("**", r"\*\*", "^"),
    ("=", r"<=|=<", "≤"),
    ("=", r">=|=>", "≥"),
    ("=", r"!=|=/=", "≠"),
    ("<>", r"<>", "≠"),
    ("=", r"==|~=|:=", "="),
    ("~", r"^\s*~", "="),
    ("~", r"~", " "),
    ("+/-", r"\+/-", "±"),
    ("+-", r"(^|[=(,{])\s*\+-|(?<=\s)\+-(?=\s)", r"\1±"),  # but a+-b adds a negative
    (BOLD, rf"{BOLD}(?=1\s*+_?[\[({{][^\])}}]*[<>≤≥≠=])", ""),  # an indicator
    ("'", _in_threes("'", 1), _joined),
    ("_", _in_threes("_", 1), _joined),
    (".", _in_threes(r"\.", 2), _joined),
    ("dtype", r",\s*+dtype\s*+=\s*+(?:np\.|torch\.)?(?:float|double)[0-9]*+(?=\s*\))", ""),
    ("_like", r"(ones|zeros)_like\(([a-z])\)", r"\1(len(\2))"),
    ("ord", r",\s*+ord\s*+=", ","),
    ("rcond", r",\s*+rcond\s*+=\s*+(?:None|-1)\s*+(?=\))", ""),
    ("axis", r"(?:,|(?<=\())\s*+axis\s*+=\s*+0\s*+(?=\))", ""),
    ("ddof", r"(?:,|(?<=\())\s*+ddof\s*+=\s*+0\s*+(?=\))", ""),
    ("{,}", r"\{,\}", ","),
    ("\u0304", rf"([{_LETTER}])\u0304", rf"{BREAK}\1bar{BREAK}"),
    ("\u0305", rf"([{_LETTER}])\u0305(?![{_LETTER}]\u0305)", rf"{BREAK}\1bar{BREAK}"),
    ("\u0302", rf"([{_LETTER}])\u0302", rf"{BREAK}\1hat{BREAK}"),
    ("bar", rf"{BREAK}(bar){BREAK}\s*{_ONE_LETTER}", rf"{BREAK}\2\3\1{BREAK}"),
    ("bar", rf"(?<![{_LETTER}_])([{_LETTER}])[ -]bar\b(?!\s*+[({{\[{_LETTER}])", r"\1bar"),
    ("hat", rf"{BREAK}(hat){BREAK}\s*{_ONE_LETTER}", rf"{BREAK}\2\3\1{BREAK}"),
    ("*", r"\^\s*(?:\*|\{\s*\*\s*\})", ""),  # the star of a best value, as in w_1^*
    ("^", rf"(?<![ΣΠ])(?<!sum)(\^(?:[0-9]|\{{[0-9]+\}}))(_(?:[{_LETTER}0-9]|\{{\w+\}}))", r"\2\1"),  # y^2_i
    ("[", rf"(?<=[{_LETTER}])(?<![A-Za-z]{{2}}[a-z])\[\s*([ijknm]|[0-9]+)\s*\]", r"_{\1}"),
    ("_", rf"(?<![\s{BREAK}])[\s{BREAK}]*_\s*\{{[\s{BREAK}]*([{_LETTER}0-9]+)[\s{BREAK}]*\}}", rf"_\1{BREAK}"),
    ("_", rf"(?<![\s{BREAK}])[\s{BREAK}]*_[\s{BREAK}]*", "_"),
    ("=", r"_([ijk]=[0-9]+)(?=\^)", r"_{\1}"),
    ("=", rf"{_SUM}\s*+\({_RANGE}\)", r"\1_{\2=\3}^{\4} "),
    ("=", rf"{_SUM}_\{{{_RANGE}\}}", r"\1_{\2=\3}^{\4} "),
    ("from", rf"{_SUM}\s*+from{_RANGE}(?:of\b)?", r"\1_{\2=\3}^{\4} "),
    ("=", rf"(?:,|\bfor\b){_RANGE}\)", r", \1, \2, \3)"),
    ("=", r"\^\{[ijk]\s*=(?=\s*[nm]\})", "^{"),
    ("1", r"(?<![\w^.])1_\{([^{}<>≤≥≠=]*+[<>≤≥≠=][^{}]*+)\}", r"[\1]"),  # an indicator
    ("tan", rf"(?<![A-Za-z])tan{BREAK}?\^(?:-1|\{{-1\}}|\(-1\))", f"arctan{BREAK}"),
    ("log", r"log(2|10)(?=\s*\()", r"log_\1"),
]
_LATEX, _PLAIN = (
    [(sign, re.compile(pattern), replacement) for sign, pattern, replacement in rules]
    for rules in (_LATEX_RULES, _PLAIN_RULES)
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)


def respell(text: str) -> str:
    if not text.isascii():
        text = _UNICODE.sub(_from_unicode, text)
    if "\\" in text:
        text = _COMMAND.sub(_from_command, _rewrite(without_environments(text), _LATEX))
    return _rewrite(text, _PLAIN)


def typed_before(text: str, at: int) -> str:
    """The part of `text` that comes before place `at` of its respelling."""
    end = max(0, bisect_right(range(len(text) + 1), at, key=lambda end: len(respell(text[:end]))) - 1)
    return text[: next((found.start() for found in _COMMAND.finditer(text) if found.start() < end < found.end()), end)]


def _rewrite(text: str, rules: list[tuple[str, re.Pattern[str], _Replacement]]) -> str:
    for sign, pattern, replacement in rules:
        if sign in text:
            text = pattern.sub(replacement, text)
    return text


def _from_unicode(match: re.Match[str]) -> str:
    if match[0] in _SIGNS:
        return _SIGNS[match[0]]
    if match[0] in "≠∉":  # these would fall apart into a sign and a stroke
        return match[0]
    if match[0].isdecimal():
        return str(int(match[0]))
    plain = unicodedata.normalize("NFKD", match[0]).replace("−", "-")
    if match[1]:
        return f"^{{{plain}}}"
    if match[2]:
        return f"_{{{plain.replace('γ', 'y')}}}"  # Unicode has no lowered y, so a lowered gamma stands in
    if match[3]:
        return "\\frac{{{}}}{{{}}}".format(*plain.split("⁄"))
    # Other digit-like characters, such as a circled 2, would silently join the number beside them.
    return match[0] if unicodedata.category(match[0]) in ("No", "Lm") else plain


def _from_command(match: re.Match[str]) -> str:
    name = match[1]
    if name in _COMMANDS:
        return _COMMANDS[name]
    if name.isalpha():
        return f"{BREAK}{name}{BREAK}"
    return " " if name.isspace() else match[0]
