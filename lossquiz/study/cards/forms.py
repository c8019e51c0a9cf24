from django import forms

from exercises.cards.reading import LONGEST_TEXT
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables.sheets import is_workbook
from lossquiz.core.tables.text import decode
from lossquiz.core.ui.previews import TEXT_PREVIEW
from lossquiz.core.ui.uploads import Sent


class DeckForm(forms.Form):
    title = forms.CharField(max_length=200)
    published = forms.BooleanField(label="Students can see it", required=False, initial=True)


class CardForm(forms.Form):
    front = forms.CharField(
        widget=forms.Textarea({"rows": 3, "autofocus": True, **TEXT_PREVIEW}),
        help_text=r"Markdown, with maths between dollar signs: $\frac{1}{n}$.",
    )
    back = forms.CharField(widget=forms.Textarea({"rows": 3, **TEXT_PREVIEW}))
    formula = forms.CharField(
        label="Formula to type (optional)",
        required=False,
        help_text="Such as 1/n sum((y_i - h)^2). Any equal formula is right. Without one, students rate themselves.",
    )
    letters = forms.CharField(
        label="Letters (optional)",
        required=False,
        help_text="They are found in the formula. List any to add or to restrict: h, p=unit, v=positive, y=data.",
    )


class ImportForm(forms.Form):
    text = forms.CharField(
        label="Paste the cards", required=False, strip=False, widget=forms.Textarea({"rows": 8, "spellcheck": "false"})
    )
    file = forms.FileField(label="Or choose a text file", required=False)
    between_sides = forms.CharField(
        label="Between front and back",
        required=False,
        strip=False,
        max_length=20,
        help_text="Leave it empty to have it worked out. Or give tab, comma, or your own characters.",
    )
    between_cards = forms.CharField(
        label="Between cards",
        required=False,
        strip=False,
        max_length=20,
        help_text=r"Leave it empty for a new line. Or give semicolon, \n\n for a blank line, or your own characters.",
    )
    typed = forms.BooleanField(label="Have students type a back that is one formula", required=False, initial=True)


def text_in(sent: Sent) -> str:
    if (sent.file.size or 0) > 2 * LONGEST_TEXT:
        raise Refusal(f"The file is larger than {2 * LONGEST_TEXT // 10**6} MB. Split it up.")
    if is_workbook(sent.content):
        raise Refusal("This is a package or a workbook. In Anki, export “Notes in Plain Text”.")
    try:
        text, sent.guess = decode(sent.content, sent.encoding)
    except ValueError:
        raise Refusal("The file is not text. Export it as plain text, in UTF-8.") from None
    return text
