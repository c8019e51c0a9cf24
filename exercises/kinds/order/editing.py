"""How an author writes a part whose options are put in order."""

from fractions import Fraction

from exercises.kinds.editor import Draft, Editor, Field, no_key
from exercises.kinds.part import Part
from exercises.kinds.shared.listing import Listed, choices_of, letters_of, listed_in, named_in

HELP = (
    "One a line, in the right order. Or end each as in [by mean(y)], and they go from the least value to the greatest."
    " A mistake is the lines' numbers in a wrong order, as in: 2, 1, 3"
)


def _authored(draft: Draft) -> Part:
    with draft.at("sequence"):
        options = listed_in(draft.written.sequence, "by", draft)
        key = letters_of(_by_value(options, draft) if any(each.remark for each in options) else options)

    def answer_of(numbers: str) -> str:
        named = named_in(numbers, options)
        if numbers and sorted(named) != sorted(options):
            raise ValueError("Give the number of each line once.")
        return letters_of(named)

    _, mistakes = draft.answers(answer_of)
    # Where the values decide, one version's wrong order is another's key.
    wrong = (each for each in mistakes if each[1] != key or not options[0].remark)
    return draft.part(key, wrong, choices=choices_of(options, draft))


def _by_value(options: list[Listed], draft: Draft) -> list[Listed]:
    if not all(each.remark for each in options):
        raise ValueError("End every line as in `[by mean(y)]`, or none.")
    values = {Fraction(draft.number(each.remark.removeprefix("by"))): each for each in options}
    if len(values) < len(options):
        raise ValueError(
            "Two lines have one value, so no order is the right one. Add a condition that keeps them apart."
        )
    return [values[value] for value in sorted(values)]


EDITOR = Editor(
    "Order", _authored, ("mistakes",), {"sequence": Field("What is put in order", "", HELP, rows=5)}, no_key
)
