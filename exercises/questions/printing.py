"""A question with its keys, for a person to read."""

from exercises.kinds import kind_of
from exercises.questions.model import Question


def to_markdown(question: Question) -> str:
    lines = [f"# {question['family']}, seed {question['seed']}", "", question["text"], ""]
    lines += [f"- {name}, {question['headings'][name]}: {', '.join(row)}" for name, row in question["data"].items()]
    lines += [f"- {figure.get('title', 'Figure')}: {figure['description']}" for figure in question["figures"]]
    for number, part in enumerate(question["parts"], start=1):
        lines += ["", f"{number}. {part['prompt']}"]
        lines += [f"   - ({choice['id']}) {choice['text']}" for choice in kind_of(part).options]
        lines += [f"   - Key: `{part['key']}`"]
        lines += [f"   - Any list with `{condition['holds']}`" for condition in kind_of(part).conditions]
        lines += [f"   - {mistake['id']}, `{mistake['answer']}`: {mistake['feedback']}" for mistake in part["mistakes"]]
    lines += ["", "## Hints", "", *(f"- {hint}" for hint in question["hints"])]
    return "\n".join([*lines, "", "## Solution", "", question["solution"], ""])
