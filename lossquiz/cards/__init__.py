"""Flashcards and their schedule."""
