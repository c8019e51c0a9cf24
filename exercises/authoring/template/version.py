from exercises.authoring.definitions import Template
from exercises.authoring.faults import Fault, at
from exercises.authoring.streams import Streams
from exercises.authoring.template.parts import part_from
from exercises.authoring.template.values import drawn, is_free
from exercises.authoring.template.wording import Wording
from exercises.families.shared.writing import series
from exercises.figures import Figure
from exercises.kinds import EDITORS
from exercises.questions.model import Content


def make(template: Template, streams: Streams) -> Content:
    scope = drawn(template, streams)
    headings = {value.name.removesuffix("_i"): value.heading for value in template.values if value.heading}
    wording = Wording(scope, headings)
    data = series(**{name: scope.series[name] for name in headings})
    with at("text"):
        text = wording.stated(template.text)
    parts, hints, earlier = [], [], list[str]()
    for place, part in enumerate(template.parts):
        with at("parts", place):
            parts.append(part_from(part, wording, earlier, template.places, streams.named("options", part.id)))
        if EDITORS[part.kind].key_is_value and len(part.id) > 1 and part.id != "pi" and is_free(part.id, scope):
            scope.values[part.id] = scope.number(part.key)
            earlier.append(part.id)
    for place, hint in enumerate(template.hints):
        with at("hints", place):
            hints.append(wording.filled(hint))
    with at("solution"):
        solution = wording.filled(template.solution)
    return {
        "text": text,
        "data": data,
        "headings": headings,
        "given": wording.given(data),
        "figures": [_plot(wording)] if template.plot else [],
        "parts": parts,
        "hints": hints,
        "solution": solution,
        "solution_figures": [],
    }


def _plot(wording: Wording) -> Figure:
    if not (figure := wording.plot()):
        raise Fault("There is nothing to plot. Give a dataset a heading.", "plot")
    return figure
