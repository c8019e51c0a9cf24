"""Renames the letters of a stored formula or rule. Its syntax tree says which characters are names."""

from collections.abc import Mapping
from functools import lru_cache

from exercises.checker.read import Kind, read_tree
from exercises.checker.read.spelling import respell
from exercises.checker.read.vocabulary import Symbols, sizes_in, symbols_of
from exercises.questions.rules import REFERENCE, settings_in


def renamed(formula: str, syntax: Kind, symbols: Mapping[str, str], letters: Mapping[str, str]) -> str:
    """The formula with other letters, and otherwise as it was spelt, since a regrade compares keys as text."""
    sizes = sizes_in(symbols_of(symbols))
    declared = {letter: "real" for letter in letters if letter not in sizes} | dict(symbols)
    references: dict[str, str] = {}

    def of_tree(text: str, syntax: Kind = Kind.EXPRESSION) -> str:
        known = symbols_of(declared | dict.fromkeys(references, "real"))
        return _at_leaves(text, syntax, known, tuple(letters.items()))

    while found := REFERENCE.search(formula):
        id, _, at = found.groups()
        settings = [f"{letters.get(name, name)}={of_tree(value)}" for name, value in settings_in(at or "").items()]
        references[name := f"part{len(references)}"] = f"<{id} at {'; '.join(settings)}>" if at else found[0]
        formula = formula.replace(found[0], f"({name})")
    formula = of_tree(formula, syntax)
    for name, reference in reversed(references.items()):
        formula = formula.replace(f"({name})", reference)
    return formula


@lru_cache(maxsize=1024)  # a formula for any data is the same in every version
def _at_leaves(text: str, syntax: Kind, symbols: Symbols, letters: tuple[tuple[str, str], ...]) -> str:
    new = dict(letters)
    if new.keys().isdisjoint(text):
        return text

    def changed(text: str, place: int) -> str:
        return text[:place] + new[text[place]] + text[place + 1 :]

    # A leaf's place is in the respelled text. A typed letter is that leaf if changing either comes to the same.
    tree = read_tree(text, syntax, symbols)
    places = [leaf.at for leaf in tree.walk() if leaf.kind in ("symbol", "size") and leaf.text in new]
    respelled = respell(text)
    at_leaves = {changed(respelled, place) for place in places if respelled[place] in new}
    return "".join(
        new[char] if at_leaves and char in new and respell(changed(text, place)) in at_leaves else char
        for place, char in enumerate(text)
    )
