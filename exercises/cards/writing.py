import csv
import io

from exercises.cards.card import Deck
from exercises.cards.fields import to_anki


def anki_text(deck: Deck) -> str:
    """For File > Import in Anki 2.1.54 or newer."""
    text = io.StringIO()
    text.write(f"#separator:Tab\n#html:true\n#deck:{' '.join(deck.title.split())}\n")
    # Quoted throughout, or a front that starts with # would be a comment.
    rows = csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL)
    rows.writerows((to_anki(card.front), to_anki(card.back)) for card in deck.cards)
    return text.getvalue()
