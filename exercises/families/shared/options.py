"""Builds the parts that are answered by picking options. Keys and mistakes name an option by its text.

Options must stand in an order that does not depend on the key: a natural one, or `draw.shuffled`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from exercises.families.shared.draw import Draw, require
from exercises.families.shared.parts import TextMistake, part
from exercises.kinds.part import Choice
from exercises.questions.model import Part

LETTERS = "abcdefg"


def choice(
    id: str,
    prompt: str,
    options: Sequence[str],
    key: str,
    mistakes: Sequence[TextMistake],
    *,
    follows: Mapping[str, str] = {},
) -> Part:
    """`follows` gives, for each option, the relation between earlier answers that would make it right."""
    require(len({key, *(option for _, option, _ in mistakes)}) == len(mistakes) + 1)
    named = [(name, _letters(options, [option]), feedback) for name, option, feedback in mistakes]
    rules = [(_letters(options, [option]), when) for option, when in follows.items()]
    return part(id, "choice", prompt, _letters(options, [key]), named, rules, choices=_choices(options))


def among_mistakes(draw: Draw, id: str, prompt: str, key: str, mistakes: Sequence[TextMistake]) -> Part:
    """A choice whose options are the key and the mistakes, shuffled."""
    return choice(id, prompt, draw.shuffled([key, *(option for _, option, _ in mistakes)]), key, mistakes)


def multi(id: str, prompt: str, options: Sequence[str], key: Collection[str], mistakes: Sequence[TextMistake]) -> Part:
    """At least one option is right. A mistake names the one option that it ticks wrongly or leaves out."""
    right = set(key)
    require(right)
    named = [
        (name, _letters(options, [each for each in options if each in right ^ {option}]), feedback)
        for name, option, feedback in mistakes
        if right != {option}  # nothing ticked is no answer
    ]
    ticked = _letters(options, [option for option in options if option in right])
    return part(id, "multi", f"{prompt} Tick all that apply.", ticked, named, choices=_choices(options))


def order(
    draw: Draw, id: str, prompt: str, key: Sequence[str], mistakes: Sequence[tuple[str, Sequence[str], str]]
) -> Part:
    """`key` holds the items in their one right order. They are shown shuffled."""
    require(len({tuple(key), *(tuple(items) for _, items, _ in mistakes)}) == len(mistakes) + 1)
    options = draw.shuffled(key)
    named = [(name, _letters(options, items), feedback) for name, items, feedback in mistakes]
    return part(id, "order", prompt, _letters(options, key), named, choices=_choices(options))


def _choices(options: Sequence[str]) -> list[Choice]:
    require(len(set(options)) == len(options))
    return [{"id": LETTERS[place], "text": option} for place, option in enumerate(options)]


def _letters(options: Sequence[str], picked: Iterable[str]) -> str:
    return ", ".join(LETTERS[options.index(option)] for option in picked)
