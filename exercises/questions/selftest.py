"""What must be true of any question before a student sees it, whoever made it."""

import json
import re
from collections.abc import Iterator
from xml.etree import ElementTree

from exercises.figures import Figure, to_svg
from exercises.kinds import kind_of
from exercises.markup import to_html
from exercises.questions.following import follows
from exercises.questions.marking import Marking, mark
from exercises.questions.model import Content, Part, Question
from exercises.questions.rules import parts_named
from exercises.verdicts import Verdict

UNSIGHTLY = re.compile(r"(?<![\d.^_{])1 ?[a-zA-Z](?![a-zA-Z ])(?=[^$]*\$)|[+-] ?-\d|\+ ?-|\d\.\d{7}|Fraction\(")


def faults(question: Question) -> list[str]:
    stored: Question = json.loads(json.dumps(question))
    found = list(_faults_in_text(stored))
    if len({part["id"] for part in stored["parts"]}) < len(stored["parts"]):
        found.append("Two parts have one id.")
    for place, part in enumerate(stored["parts"]):
        found += [f"Part {part['id']}: {fault}" for fault in faults_in_part(part, stored["parts"][:place])]
    return found


def faults_in_part(part: Part, earlier: list[Part]) -> list[str]:
    try:
        return [*_faults_in_key(part), *_faults_in_rules(part, earlier)]
    except ValueError as error:
        return [str(error)]


def _marked(part: Part, response: str) -> Marking:
    return mark([{**part, "follows": []}], {part["id"]: response})[part["id"]]


def _faults_in_key(part: Part) -> Iterator[str]:
    kind = kind_of(part)
    yield from kind.faults()
    for response in kind.ways_to_enter(part["key"]):
        marking = _marked(part, response)
        if marking.verdict != Verdict.CORRECT:
            yield f"its key, given as {response}, is marked {marking.verdict}. {marking.message}"
    for mistake in part["mistakes"]:
        for response in kind.ways_to_enter(mistake["answer"]):
            marking = _marked(part, response)
            if (marking.verdict, marking.mistake) != (Verdict.INCORRECT, mistake["id"]):
                yield f"the mistake {mistake['id']}, {response}, is marked {marking.mistake or marking.verdict}."


def _faults_in_rules(part: Part, earlier: list[Part]) -> Iterator[str]:
    """From right earlier answers, the rules must lead to the key and to nothing else."""
    parts = {each["id"]: each for each in earlier}
    keys = {each.part["id"]: each.value(each.example(each.part["key"])) for each in map(kind_of, earlier)}
    kind, rules = kind_of(part), part.get("follows", [])
    for rule in rules:
        if not parts_named(rule) <= set(parts):
            yield f"the rule {rule} names a part that does not come before it."
            return
        if "when" not in rule and not follows(kind, kind.example(part["key"]), rule, parts, keys):
            yield f"the rule {rule['answer']} does not lead from the earlier keys to this one."
    for option in kind.options if rules else []:
        if any(follows(kind, option["id"], rule, parts, keys) for rule in rules) != (option["id"] == part["key"]):
            yield f"from the earlier keys, its rules are wrong about option {option['id']}."


def sentences_of(question: Question) -> Iterator[str]:
    """All the wording that is shown within a line, which leaves out the statement and the solution."""
    yield from question["hints"]
    for part in question["parts"]:
        yield part["prompt"]
        yield from (choice["text"] for choice in kind_of(part).options)
        yield from (mistake["feedback"] for mistake in part["mistakes"])
        yield from (condition["feedback"] for condition in kind_of(part).conditions)
        yield from [f"${part['label']}$"] if part.get("label") else []


def figures_of(question: Content) -> list[Figure]:
    of_parts = (figure for part in question["parts"] for figure in kind_of(part).figures)
    return [*question["figures"], *question["solution_figures"], *of_parts]


def _faults_in_text(question: Question) -> Iterator[str]:
    for text in question["text"], question["solution"], *sentences_of(question):
        if found := UNSIGHTLY.search(text):
            yield f"“{found[0]}” stands in: {text}"
        if re.search(r"[$\\&]|\*\*", _shown(f"<div>{to_html(text)}</div>")):
            yield f"This does not render: {text}"
    for figure in figures_of(question):
        if re.search(r"[$\\]", _shown(to_svg(figure))) or not figure["description"]:
            yield f"This figure does not render: {figure['description']}"


def _shown(markup: str) -> str:
    return "".join(ElementTree.fromstring(markup).itertext())
