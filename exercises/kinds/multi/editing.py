"""How an author writes a part whose options are ticked."""

from exercises.kinds.editor import Draft, Editor, no_key
from exercises.kinds.part import Part
from exercises.kinds.shared.listing import TICKED_FIELDS, choices_of, letters_of, named_in, to_tick

INSTRUCTION = "Tick all that apply."


def _authored(draft: Draft) -> Part:
    with draft.at("options"):
        options, right = to_tick(draft)
        if not right:
            raise ValueError("No option is right, and nothing ticked is no answer. End one with `[right]`.")
    _, mistakes = draft.answers(lambda numbers: letters_of(sorted(right ^ {*named_in(numbers, options)})))
    part = draft.part(
        letters_of(sorted(right)), (each for each in mistakes if each[1]), choices=choices_of(options, draft)
    )
    return (
        part
        if INSTRUCTION[:8].lower() in part["prompt"].lower()
        else {**part, "prompt": f"{part['prompt']} {INSTRUCTION}"}
    )


EDITOR = Editor("Tick all that apply", _authored, ("mistakes",), TICKED_FIELDS, no_key)
