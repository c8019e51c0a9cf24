"""A deck as the text that Anki imports."""

import csv
import html
import io
import re
from collections.abc import Sequence

from markdown_it.token import Token

from exercises.cards.card import Deck
from exercises.markup import new_parser


def anki_text(deck: Deck) -> str:
    """A deck's text for File > Import in Anki 2.1.54 or newer."""
    text = io.StringIO()
    text.write(f"#separator:Tab\n#html:true\n#deck:{' '.join(deck.title.split())}\n")
    # Quoted throughout, or a front that starts with # would be a comment.
    rows = csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    rows.writerows((to_anki(card.front), to_anki(card.back)) for card in deck.cards)
    return text.getvalue()


def to_anki(markdown: str) -> str:
    """HTML on one line, with maths for Anki's own MathJax."""
    rendered = str(_FOR_ANKI.render(markdown)).strip()
    if rendered.count("<p>") == 1 and rendered.startswith("<p>") and rendered.endswith("</p>"):
        rendered = rendered.removeprefix("<p>").removesuffix("</p>")
    return re.sub(r"(</?(?:p|[ou]l|li|h\d|t\w+)\b[^>]*>)\n", r"\1", rendered).replace("\n", "<br>").replace("\t", " ")


def _tex(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    tex = html.escape(" ".join(tokens[index].content.split()), quote=False)
    return rf"\[{tex}\]" if tokens[index].block else rf"\({tex}\)"


_FOR_ANKI = new_parser()
_FOR_ANKI.add_render_rule("math_inline", _tex)
_FOR_ANKI.add_render_rule("math_block", _tex)
