"""One field of an Anki or Quizlet file, as a card's Markdown."""

import html
import re

import nh3

_TEX = r"((?:\\[^][()]|[^\\])+?)"  # stops at the next delimiter, so an unclosed one costs little
_MATHS = re.compile(rf"\\\({_TEX}\\\)|\\\[{_TEX}\\\]|\$\$([^$]+)\$\$|(?<![\w$])\$(?!\s)([^$\n]+)(?<!\s)\$(?![\w$])")
_OLD_DELIMITERS = {"[$]": r"\(", "[/$]": r"\)", "[$$]": r"\[", "[/$$]": r"\]"}
_BREAK = re.compile(r"<br ?/?>|</?div>", re.IGNORECASE)
_SPECIAL = re.compile(r"[\\*`$]|(?<![^\W_])_|_(?![^\W_])|^#|^[-+]$", re.MULTILINE)
_OPENING = {"b": "**", "strong": "**", "i": "*", "em": "*", "sup": "^(", "sub": "\\_(", "li": "\n- "}
_CLOSING = {**_OPENING, "sup": ")", "sub": ")", "li": ""}
_BLOCKS = {"br", "div", "p", "ul", "ol", "td", "th", "h1", "h2", "h3"}
_CLOZE = re.compile(r"\{\{c\d+::((?:(?!\{\{c).)+?)\}\}(?!\})", re.DOTALL)
_SOUND = re.compile(r"\[sound:[^][]*\]")


def looks_like_html(text: str) -> bool:
    return bool(re.search(r"<br ?/?>|<img |</(?:b|i|u|em|strong|div|p|span|su[bp]|li)>|&(?:nbsp|lt|gt|amp);", text))


def has_media(field: str) -> bool:
    return "<img" in field.lower() or bool(_SOUND.search(field))


def cloze_sides(field: str) -> tuple[str, str] | None:
    """A cloze note as one card, with all of its gaps hidden at once."""
    if not _CLOZE.search(field):
        return None
    hidden = _CLOZE.sub(lambda gap: f"[{gap[1].partition('::')[2] or '…'}]", field)
    return hidden, _CLOZE.sub(lambda gap: gap[1].partition("::")[0], field)


def to_markdown(field: str, is_html: bool) -> str:
    """A field's HTML as Markdown. Emphasis, lists and line breaks are kept, and every other tag is dropped."""
    for old, delimiter in _OLD_DELIMITERS.items():
        field = field.replace(old, delimiter)
    field = _SOUND.sub("", field)
    if not is_html:
        return _text(field)
    # Anki tolerates a bare < in maths, which a parser would take for a tag.
    field = _MATHS.sub(lambda maths: _BREAK.sub(" ", maths[0]).replace("<", "&lt;"), field)
    clean = nh3.clean(field, tags={*_OPENING, *_BLOCKS, "code"}, attributes={"*": set()})
    # Markdown's emphasis cannot begin or end with a space, or inside a word.
    clean = re.sub(r"<(b|strong|i|em)>([^<]*)</\1>", _tightened, clean.replace("&nbsp;", " "))
    pieces = map(_piece, re.split("(<code>[^<`]+</code>|<.*?>)", clean))
    return "\n".join(filter(None, map(str.strip, "".join(pieces).splitlines())))


def _tightened(emphasis: re.Match[str]) -> str:
    tag, text = emphasis.groups()
    (start, end), field = emphasis.span(), emphasis.string
    edges = field[start - 1 : start] + text[:1], field[end : end + 1] + text[-1:]
    if any(re.fullmatch(r"\w\S", edge) for edge in edges):
        return text
    return text.replace(text.strip(), f"<{tag}>{text.strip()}</{tag}>") if text.strip() else text


def _piece(piece: str) -> str:
    if code := re.fullmatch("<code>([^<]+)</code>", piece):
        return f"`{html.unescape(code[1])}`"
    if not piece.startswith("<"):
        return _text(html.unescape(piece))
    return (_CLOSING if piece[1] == "/" else _OPENING).get(piece.strip("</>"), "\n")


def _text(text: str) -> str:
    pieces, end = [], 0
    for maths in _MATHS.finditer(text):
        tex = " ".join(maths[maths.lastindex or 0].split())
        pieces += [_SPECIAL.sub(r"\\\g<0>", text[end : maths.start()]), f"${tex}$" if tex else ""]
        end = maths.end()
    return "".join([*pieces, _SPECIAL.sub(r"\\\g<0>", text[end:])])
