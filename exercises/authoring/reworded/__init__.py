"""A family of the catalogue in an author's words, with parts left out or added."""
