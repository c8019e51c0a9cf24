"""Makes one version of a reworded question. The family draws it, so its keys, mistakes and rules are the family's."""

import re
from collections.abc import Iterator, Mapping

from exercises.authoring.definitions import Reworded
from exercises.authoring.faults import Fault, at
from exercises.authoring.reworded import leaving_out, values, variation
from exercises.authoring.reworded.pieces import filled, pieces_of
from exercises.authoring.streams import Streams
from exercises.authoring.template.parts import part_from
from exercises.authoring.template.wording import Wording
from exercises.checker.wording import code, listed
from exercises.families import catalogue
from exercises.questions.model import Content, Part
from exercises.questions.words import with_prose

USUAL_PLACES = 2


def original(definition: Reworded, streams: Streams) -> Content:
    seed = streams.named("family").pick(range(2**53))
    return catalogue()[definition.family].drawn(seed, definition.level, definition.options)


def samples_of(definition: Reworded) -> list[Content]:
    return variation.samples(definition.family, definition.level, tuple(sorted(definition.options.items())))


def part_ids(definition: Reworded) -> list[str]:
    """Those of the family's own parts, in any version."""
    return list(dict.fromkeys(part["id"] for sample in samples_of(definition) for part in sample["parts"]))


def make(definition: Reworded, streams: Streams) -> Content:
    drawn = original(definition, streams)
    _require_known_parts(definition, drawn)
    content, wording = _trimmed(definition, drawn)
    words, solved = values.words_of(drawn), content["solution"]
    with at("text"):
        text = filled(definition.text, content["text"], wording, words, is_stated=True)
    parts = [_reworded(part, definition, wording, words) for part in content["parts"]]
    _require_what_varies(definition, drawn, text, parts)
    parts += _added(definition, parts, wording, streams)
    if not parts:
        raise Fault("Every part is left out. Keep one, or add one of your own.", "originals")
    with at("solution"):
        solution = filled(definition.solution, solved, wording, words, is_stated=False)
    hints = list(_hints(definition, content["hints"], wording, words)) if definition.hints else content["hints"]
    return {**content, "text": text, "parts": parts, "hints": hints, "solution": solution}


def names_in(definition: Reworded, streams: Streams) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """What the author may name in this version: its values, and in each place the pieces of the original."""
    content, wording = _trimmed(definition, original(definition, streams))
    values.add_keys(wording.scope, content["parts"])
    named = {name: wording.filled("{{" + name + "}}") for name in wording.scope.values} | values.words_of(content)
    texts = {"Statement": content["text"]} | {f"Part {part['id']}": part["prompt"] for part in content["parts"]}
    hints = {f"hint{number}": hint for number, hint in enumerate(content["hints"], start=1)}
    return named, {place: pieces_of(text) for place, text in texts.items()} | {"Hints": hints}


def _trimmed(definition: Reworded, drawn: Content) -> tuple[Content, Wording]:
    """The version under the author's headings, without the parts that are left out, whose keys become values."""
    scope, left_out = values.scope_of(drawn), definition.left_out
    values.add_keys(scope, (part for part in drawn["parts"] if part["id"] in left_out))
    content = _headed(leaving_out.without(drawn, left_out), {"x": definition.x_heading, "y": definition.y_heading})
    return content, Wording(scope, {name: each for name, each in content["headings"].items() if name in scope.series})


def _headed(content: Content, headings: Mapping[str, str]) -> Content:
    own = {name: heading for name, heading in headings.items() if heading and name in content["headings"]}
    changes = {was: heading for name, heading in own.items() if len(was := content["headings"][name]) > 3}
    if changes:
        pattern = re.compile(rf"(?<![\w\\])(?:{'|'.join(map(re.escape, sorted(changes, reverse=True)))})(?!\w)")
        content = with_prose(content, lambda text: pattern.sub(lambda found: changes[found[0]], text))
    return {**content, "headings": content["headings"] | own}


def _require_known_parts(definition: Reworded, drawn: Content) -> None:
    ids = list(dict.fromkeys([*part_ids(definition), *(part["id"] for part in drawn["parts"])]))
    for place, each in enumerate(definition.originals):
        if each.id not in ids and (each.prompt or each.left_out):
            said = f"At this level and with these options, the parts are {listed(map(code, ids))}."
            raise Fault(said, "originals", place, "id")
    for place, part in enumerate(definition.parts):
        if part.id in (id.replace("-", "") for id in ids):
            raise Fault("The family has a part with this id. Choose another.", "parts", place, "id")


def _reworded(part: Part, definition: Reworded, wording: Wording, words: dict[str, str]) -> Part:
    prompt = part["prompt"]
    for place, each in enumerate(definition.originals):
        if each.id == part["id"]:
            with at("originals", place, "prompt"):
                prompt = filled(each.prompt, prompt, wording, words, is_stated=True)
    if leaving_out.GONE in prompt:
        raise Fault(f"The part {code(part['id'])} refers to one that is left out. Reword its prompt.", "originals")
    return {**part, "prompt": prompt}


def _require_what_varies(definition: Reworded, drawn: Content, text: str, parts: list[Part]) -> None:
    prompts, others = {part["id"]: part["prompt"] for part in parts}, samples_of(definition)
    if definition.text:
        with at("text"):
            variation.require_numbers(variation.STATEMENT, drawn, others, " ".join([text, *prompts.values()]))
            if not definition.drops_words:
                variation.require_words(variation.STATEMENT, drawn, others, text)
    for place, each in enumerate(definition.originals):
        if each.prompt and each.id in prompts:
            with at("originals", place, "prompt"):
                variation.require_numbers(each.id, drawn, others, f"{text} {prompts[each.id]}")
                if not definition.drops_words:
                    variation.require_words(each.id, drawn, others, prompts[each.id])


def _added(definition: Reworded, kept: list[Part], wording: Wording, streams: Streams) -> list[Part]:
    """The author's parts, as a template's. A key that names an earlier part follows the student's answer to it."""
    ids, added = dict(values.add_keys(wording.scope, kept)), []
    places = max((part["places"] for part in kept if "places" in part), default=USUAL_PLACES)
    for place, written in enumerate(definition.parts):
        with at("parts", place):
            added.append(part_from(written, wording, list(ids), places, streams.named("options", written.id)))
        for rule in added[-1].get("follows", []):
            rule["answer"] = _by_ids(rule["answer"], ids)
            if "when" in rule:
                rule["when"] = _by_ids(rule["when"], ids)
        ids |= values.add_keys(wording.scope, added[-1:])
    return added


def _by_ids(rule: str, ids: Mapping[str, str]) -> str:
    return re.sub(r"<(\w+)>", lambda found: f"<{ids.get(found[1], found[1])}>", rule)


def _hints(definition: Reworded, usual: list[str], wording: Wording, words: dict[str, str]) -> Iterator[str]:
    named = words | {f"hint{number}": hint for number, hint in enumerate(usual, start=1)}
    for place, hint in enumerate(definition.hints):
        with at("hints", place):
            yield filled(hint, usual[place] if place < len(usual) else "", wording, named, is_stated=False)
