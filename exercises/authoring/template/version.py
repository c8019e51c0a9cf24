"""Makes one version of a template."""

import json
from hashlib import sha256
from string import ascii_lowercase

from exercises.authoring.definitions import Template
from exercises.authoring.faults import Fault, at
from exercises.authoring.streams import Streams
from exercises.authoring.template.figures import figure_from
from exercises.authoring.template.parts import part_from
from exercises.authoring.template.values import drawn, is_free
from exercises.authoring.template.wording import Wording
from exercises.families.shared.writing import series
from exercises.figures import Figure, drawing_of
from exercises.kinds import EDITORS, kind_of
from exercises.markup import fault_in
from exercises.questions.model import Content, Part


def make(template: Template, streams: Streams) -> Content:
    scope = drawn(template, streams)
    headings = {value.name.removesuffix("_i"): value.heading for value in template.values if value.heading}
    wording = Wording(scope, headings)
    data = series(**{name: scope.series[name] for name in headings})
    shown = _figures(template, wording, "statement", "option")
    with at("text"):
        text = wording.stated(template.text)
    parts, hints, earlier = [], [], list[str]()
    for place, part in enumerate(template.parts):
        with at("parts", place):
            parts.append(part_from(part, wording, earlier, template.places, streams.named("options", part.id)))
        is_value = EDITORS[part.kind].key_is_value and not parts[-1].get("symbols")
        if is_value and len(part.id) > 1 and part.id != "pi" and is_free(part.id, scope):
            scope.values[part.id] = scope.result(part.key)
            earlier.append(part.id)
    for place, hint in enumerate(template.hints):
        with at("hints", place):
            hints.append(wording.filled(hint))
    with at("solution"):
        solution = wording.filled(template.solution) or _keys_in_words(parts)
    return {
        "text": text,
        "data": data,
        "headings": headings,
        "given": wording.given(data) | _drawn(wording),
        "figures": [_plot(wording), *shown] if template.plot else shown,
        "parts": parts,
        "hints": hints,
        "solution": solution,
        "solution_figures": _figures(template, wording, "solution"),
    }


def _keys_in_words(parts: list[Part]) -> str:
    """Stands in for a solution that was not written, so that a student who gives up still learns the answers."""
    kinds = zip(ascii_lowercase, map(kind_of, parts), strict=False)
    text = "\n\n".join(f"**({letter})** {kind.worked()}" for letter, kind in kinds if kind.part["key"])
    return "" if fault_in(text) else text


def _figures(template: Template, wording: Wording, *places: str) -> list[Figure]:
    """Makes the figures of these places, and gives those of the first."""
    for place, written in enumerate(template.figures):
        if written.shown in places:
            with at("figures", place):
                wording.figures[written.name] = figure_from(written, wording)
    return [wording.figures[each.name] for each in template.figures if each.shown == places[0]]


def _drawn(wording: Wording) -> dict[str, str]:
    """What the figures show is given too, so that a regrade never takes another picture for the same question."""
    drawings = json.dumps([*map(drawing_of, wording.figures.values())], sort_keys=True)
    return {"figures shown": sha256(drawings.encode()).hexdigest()[:12]} if wording.figures else {}


def _plot(wording: Wording) -> Figure:
    if not (figure := wording.plot()):
        raise Fault("There is nothing to plot. Give a dataset a heading.", "plot")
    return figure
