"""A question with its keys, for a person to read."""

from exercises.questions.model import Question


def to_markdown(question: Question) -> str:
    lines = [f"# {question['family']}, seed {question['seed']}", "", question["text"], ""]
    lines += [f"- {name}, {question['headings'][name]}: {', '.join(row)}" for name, row in question["data"].items()]
    for number, part in enumerate(question["parts"], start=1):
        lines += ["", f"{number}. {part['prompt']}"]
        lines += [f"   - ({choice['id']}) {choice['text']}" for choice in part.get("choices", [])]
        lines += [f"   - Key: `{part['key']}`"]
        lines += [f"   - Mistake {mistake['id']}: `{mistake['answer']}`" for mistake in part["mistakes"]]
    return "\n".join([*lines, "", "## Solution", "", question["solution"], ""])
