"""How an author writes a part whose options are ticked."""

from exercises.kinds.editor import Draft, Editor, Field, no_key
from exercises.kinds.part import Part
from exercises.kinds.shared.listing import Listed, choices_of, letters_of, listed_in, named_in

INSTRUCTION = "Tick all that apply."
HELP = (
    "One a line. End a right one with [right], or as in [right if a > 0]."
    " A mistake is the number of the line that is wrongly ticked or left out."
)


def _authored(draft: Draft) -> Part:
    with draft.at("options"):
        options = listed_in(draft.written.options, "right|wrong", draft)
        if not (right := {each for each in options if _is_right(each, draft)}):
            raise ValueError("No option is right, and nothing ticked is no answer. End one with `[right]`.")
    _, mistakes = draft.answers(lambda numbers: letters_of(sorted(right ^ {*named_in(numbers, options)})))
    part = draft.part(letters_of(sorted(right)), (each for each in mistakes if each[1]), choices=choices_of(options))
    return (
        part
        if INSTRUCTION[:8].lower() in part["prompt"].lower()
        else {**part, "prompt": f"{part['prompt']} {INSTRUCTION}"}
    )


def _is_right(option: Listed, draft: Draft) -> bool:
    if option.remark.startswith("right if "):
        return draft.holds(option.remark.removeprefix("right if "))
    if option.remark not in ("", "right", "wrong"):
        raise ValueError("A line may end with `[right]`, with `[wrong]`, or as in `[right if a > 0]`.")
    return option.remark == "right"


EDITOR = Editor(
    "Tick all that apply", _authored, ("mistakes",), {"options": Field("Options", "", HELP, rows=5)}, no_key
)
