"""One version of one part, as a question of Canvas's."""

from collections.abc import Sequence
from decimal import Decimal
from html import escape
from urllib.parse import quote
from xml.etree.ElementTree import Element

from exercises.exports.canvas_lengths import as_comment, as_question
from exercises.exports.lms import LmsWriter, add
from exercises.kinds import kind_of
from exercises.kinds.bands import Band
from exercises.kinds.tasks import Essay, Numbers, Option, Options, Order, Task
from exercises.maths.numbers import plain
from exercises.questions.model import Content

RESPONSE = "response1"


class CanvasWriter(LmsWriter):
    folder = "%24IMS-CC-FILEBASE%24/images"

    def maths(self, latex: str, is_displayed: bool) -> str:
        latex = (r"\displaystyle " if is_displayed else "") + " ".join(latex.split())
        address = quote(quote(latex, safe=""))  # Canvas decodes it once, and passes it on in another address
        return (
            f'<img class="equation_image" src="/equation_images/{address}" alt="LaTeX: {escape(latex)}"'
            f' data-equation-content="{escape(latex)}">'
        )


def item_of(
    named: dict[str, str], writer: CanvasWriter, version: Content, place: int, points: Decimal, solution: str
) -> Element:
    item, part = Element("item", named), version["parts"][place]
    task = kind_of(part).lms_task(many_boxes=False)
    fields = add(item, "itemmetadata/qtimetadata")
    for label, entry in ("question_type", _type_of(task)), ("points_possible", plain(points)):
        field = add(fields, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    text = writer.alone(version, place, task)
    if isinstance(task, Order):
        text += f"<p>{' '.join(f'[place{number}]' for number in range(1, len(task.places) + 1))}</p>"
    if isinstance(task, Essay) and part["key"]:
        solution = writer.block(kind_of(part).key_in_words()) + solution
    made = _Item(item, writer, text)
    made.feedback("general_fb", solution)
    if isinstance(task, Options):
        made.options(task)
    elif isinstance(task, Order):
        made.order(task)
    elif isinstance(task, Numbers):
        made.number(task.boxes[0].right)
    else:
        made.box()
    # Every number that a question names earns full marks, so a mistake cannot have a rule of its own.
    if mistakes := part["mistakes"] if isinstance(task, Numbers) else task.loose:
        made.feedback("general_incorrect_fb", f"<p>Usual mistakes:</p>{writer.mistakes(part, mistakes)}")
    return item


def _type_of(task: Task) -> str:
    if isinstance(task, Options):
        return "multiple_answers_question" if task.several else "multiple_choice_question"
    return {Numbers: "numerical_question", Order: "multiple_dropdowns_question", Essay: "essay_question"}[type(task)]


class _Item:
    def __init__(self, item: Element, writer: CanvasWriter, text: str) -> None:
        self.item, self.writer = item, writer
        self.shown = add(item, "presentation")
        _add_html(self.shown, as_question(f"<div>{text}</div>"))
        self.rules = add(item, "resprocessing")
        add(self.rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")

    def feedback(self, id: str, html: str, option: str = "") -> None:
        rule = add(self.rules, "respcondition", **{"continue": "Yes"})
        if option:
            add(rule, "conditionvar/varequal", option, respident=RESPONSE)
        else:
            add(rule, "conditionvar/other")
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=id)
        _add_html(add(add(self.item, "itemfeedback", ident=id), "flow_mat"), as_comment(html))

    def box(self, **attributes: str) -> None:
        response = add(self.shown, "response_str", ident=RESPONSE, rcardinality="Single")
        add(add(response, "render_fib", **attributes), "response_label", ident="answer1")

    def number(self, right: Sequence[Band]) -> None:
        self.box(fibtype="Decimal")
        for band in right:
            condition = self._full_marks()
            if not band.is_stretch:
                either = add(condition, "or")
                add(either, "varequal", band.written(band.centre), respident=RESPONSE)
                condition = add(either, "and")
            add(condition, "vargte", band.written(band.low), respident=RESPONSE)
            add(condition, "varlte", band.written(band.high), respident=RESPONSE)

    def options(self, task: Options) -> None:
        response = add(
            self.shown, "response_lid", ident=RESPONSE, rcardinality="Multiple" if task.several else "Single"
        )
        choices, options = add(response, "render_choice"), _numbered(task.options, 1)
        for id, option in options.items():
            _add_html(add(choices, "response_label", ident=id), self.writer.inline(option.text))
            if option.feedback:
                self.feedback(f"{id}_fb", self.writer.block(option.feedback), id)
        condition = add(self._full_marks(), "and") if task.several else self._full_marks()
        for id, option in options.items():
            if option.is_right or task.several:
                add(condition, "varequal" if option.is_right else "not/varequal", id, respident=RESPONSE)

    def order(self, task: Order) -> None:
        for number, offered in enumerate(task.places, start=1):
            name = f"response_place{number}"
            response = add(self.shown, "response_lid", ident=name)
            add(response, "material/mattext", f"place{number}")
            choices = add(response, "render_choice")
            for id, option in _numbered(offered, number).items():
                add(add(choices, "response_label", ident=id), "material/mattext", option.text, texttype="text/plain")
                if option.is_right:
                    rule = add(self.rules, "respcondition")
                    add(rule, "conditionvar/varequal", id, respident=name)
                    add(rule, "setvar", f"{100 / len(task.places):.2f}", action="Add", varname="SCORE")

    def _full_marks(self) -> Element:
        """Adds the rule that gives full marks, and returns its condition to fill in."""
        rule = add(self.rules, "respcondition", **{"continue": "No"})
        condition = add(rule, "conditionvar")
        add(rule, "setvar", "100", action="Set", varname="SCORE")
        return condition


def _numbered(options: Sequence[Option], response: int) -> dict[str, Option]:
    return {str(1000 * response + number): option for number, option in enumerate(options, start=1)}


def _add_html(parent: Element, html: str) -> None:
    add(parent, "material/mattext", html, texttype="text/html")
