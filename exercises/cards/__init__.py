"""Flashcards: the decks that come with the product, and the text files of Anki and Quizlet."""

from exercises.cards.built_in import built_in_decks
from exercises.cards.card import Card, Deck

__all__ = ["Card", "Deck", "built_in_decks"]
