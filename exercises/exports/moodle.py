"""Moodle XML: a category for each question, which holds each version as a question with embedded answers."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape
from io import BytesIO
from math import lcm
from xml.etree.ElementTree import Element

from exercises.exports.linear import latex_as_text
from exercises.exports.lms import LmsWriter, add, write_xml
from exercises.exports.notes import Note, notes_on_parts, notes_on_quiz
from exercises.exports.quiz import Entry, Quiz, in_points, letter, shares
from exercises.exports.writer import bullets
from exercises.kinds import kind_of
from exercises.kinds.bands import Band
from exercises.kinds.tasks import Box, Essay, Numbers, Option, Options, Order, Task
from exercises.maths.numbers import plain
from exercises.questions.model import Content, Part

GENERAL = [
    "Each question is a category of versions. Add one random question from each category to your quiz, and give it"
    " the points in the category's name: Moodle does not take them from the file.",
    "Numbers must be typed as decimals, not as fractions or roots. Dates, attempts and time limits are not carried.",
]
MOST_COPIED = 50_000_000
TOO_MANY_FIGURES = (
    f"Moodle needs a copy of each figure in each version, which here makes more than {MOST_COPIED // 10**6} MB."
    " Ask for fewer versions."
)
APART = "It has a category of its own, since it cannot be embedded. A student may get other data for it."
LISTED = "Mistakes that belong to no single box or option are listed in the general feedback."
# One character of each of Moodle's default emoticons, such as (h) and :-). Its filter is on from the start.
_EMOTICON = re.compile(
    r"(?<!\\)\((?=(?:h|y|n|heart|grr|martin| )\))|:(?=o?[()])|(?<=[:;^|}8BPVx])-(?=[()/.|\[\]DIPXop])"
)


def notes(quiz: Quiz) -> list[Note]:
    def changes(part: Part) -> Iterator[str]:
        task = kind_of(part).lms_task(many_boxes=True)
        yield f"{task.change} {APART}" if isinstance(task, Essay) else task.change
        yield LISTED if task.loose else ""

    return [*notes_on_quiz(quiz), *map(Note, GENERAL), *notes_on_parts(quiz, changes)]


def write(quiz: Quiz, notes: Sequence[Note]) -> bytes:
    root, writer = Element("quiz"), _Writer(quiz.images)
    said = bullets(escape(note.text) + bullets(map(escape, note.applies_to)) for note in notes)
    writer.add_html(_category(root, quiz.title), "info", said)
    for entry in quiz.entries:
        _add_entry(root, writer, quiz.title, entry)
    file = BytesIO()
    write_xml(file, root, "\n".join(map(str, notes)))
    return file.getvalue()


class _Writer(LmsWriter):
    folder = "@@PLUGINFILE@@"
    copied = 0  # bytes of figures

    def maths(self, latex: str, is_displayed: bool) -> str:
        return (r"\[{}\]" if is_displayed else r"\({}\)").format(escape(latex.strip(), quote=False))

    def add_html(self, parent: Element, tag: str, html: str) -> None:
        """Adds a field of HTML, with its own copy of the figures that it shows."""
        field = add(parent, tag, format="html")
        add(field, "text", _without_emoticons(html))
        for name, image in self.images.items():
            if name in html:
                self.copied += len(image)
                if self.copied > MOST_COPIED:
                    raise ValueError(TOO_MANY_FIGURES)
                add(field, "file", b64encode(image).decode(), name=name, path="/", encoding="base64")


class _PopUpWriter(_Writer):
    """Writes the feedback on a number, which Moodle puts in a pop-up after MathJax has run."""

    def maths(self, latex: str, is_displayed: bool) -> str:
        return escape(latex_as_text(latex), quote=False)


_POP_UPS = _PopUpWriter()


def _add_entry(root: Element, writer: _Writer, title: str, entry: Entry) -> None:
    tasks = [[kind_of(part).lms_task(many_boxes=True) for part in version["parts"]] for version in entry.versions]
    points = shares(entry.points, weights := entry.weights_by_place)
    by_hand = sorted({place for each in tasks for place, task in enumerate(each) if isinstance(task, Essay)})
    embedded_points = entry.points - sum(points[place] for place in by_hand)
    if len(by_hand) < len(points):
        _category(root, title, f"{entry.name} ({in_points(embedded_points)})")
    for number, (version, its_tasks) in enumerate(zip(entry.versions, tasks, strict=True), start=1):
        if embedded := {place: task for place, task in enumerate(its_tasks) if place not in by_hand}:
            question = _question(root, "cloze", f"{entry.name}, version {number}", embedded_points)
            _fill_cloze(question, writer, version, embedded, embedded_points, weights)
            writer.images.clear()
    for place in by_hand:
        name = f"{entry.name} {letter(place)}"
        _category(root, title, f"{name}, marked by hand ({in_points(points[place])})")
        for number, version in enumerate(entry.versions, start=1):
            if place < len(version["parts"]):
                _fill_essay(
                    _question(root, "essay", f"{name}, version {number}", points[place]), writer, version, place
                )
                writer.images.clear()


def _category(root: Element, *names: str) -> Element:
    category = add(root, "question", type="category")
    add(category, "category/text", "/".join(["$course$", *(name.replace("/", "∕") for name in names)]))
    return category


def _question(root: Element, type: str, name: str, points: Decimal) -> Element:
    question = add(root, "question", type=type)
    add(question, "name/text", name)
    add(question, "defaultgrade", plain(points))
    return question


def _fill_essay(question: Element, writer: _Writer, version: Content, place: int) -> None:
    kind = kind_of(version["parts"][place])
    task = kind.lms_task(many_boxes=True)
    writer.add_html(question, "questiontext", writer.alone(version, place, task))
    writer.add_html(question, "generalfeedback", writer.solution(version) + _usual(writer, version, place, task))
    writer.add_html(question, "graderinfo", writer.block(kind.key_in_words()))
    add(question, "responseformat", "editor")


def _fill_cloze(
    question: Element,
    writer: _Writer,
    version: Content,
    tasks: dict[int, Task],
    points: Decimal,
    weights: list[Fraction],
) -> None:
    gaps = {place: _gaps(writer, task) for place, task in tasks.items()}
    marks = _marks({place: weights[place] for place in gaps}, {place: len(its) for place, its in gaps.items()}, points)
    text, feedback = _without_gaps(writer.statement(version)), writer.solution(version)
    for place, part in enumerate(version["parts"]):
        task = tasks.get(place, Essay(instruction="This part is asked separately."))
        text += _without_gaps(writer.prompt(part, place, task))
        if its := gaps.get(place):
            label = f"{writer.inline('$' + part['label'] + ' =$')} " if "label" in part else ""
            boxes = " ".join(f"{{{marks[place]}:{gap}}}" for gap in its)
            text += f"<div>{_without_gaps(label) if isinstance(task, Numbers) else ''}{boxes}</div><br>"
        feedback += _usual(writer, version, place, task)
    writer.add_html(question, "questiontext", text)
    writer.add_html(question, "generalfeedback", feedback)
    for hint in version["hints"]:
        writer.add_html(question, "hint", writer.block(hint))


def _marks(weights: dict[int, Fraction], boxes: dict[int, int], points: Decimal) -> dict[int, int]:
    """What each box of a part weighs. Moodle takes whole numbers, which add up to the points where they can."""
    if not any(weights.values()):  # Moodle divides by their sum
        weights = dict.fromkeys(weights, Fraction(1))
    each = {place: weight / sum(weights.values()) / boxes[place] for place, weight in weights.items()}
    total = lcm(*(share.denominator for share in each.values()))
    total = int(points) if points and points % total == 0 else total
    return {place: int(share * total) for place, share in each.items()}


def _usual(writer: _Writer, version: Content, place: int, task: Task) -> str:
    if not task.loose:
        return ""
    return f"<p>Usual mistakes in {letter(place)}:</p>{writer.mistakes(version['parts'][place], task.loose)}"


def _gaps(writer: _Writer, task: Task) -> list[str]:
    def answer(credit: str, text: str, feedback: str = "") -> str:
        said = (_POP_UPS if isinstance(task, Numbers) else writer).inline(feedback)
        return credit + text + (f"#{_in_gap(said)}" if said else "")

    def within(band: Band) -> str:
        return f"{band.written(band.centre)}:{band.written(band.margin)}"

    def numerical(box: Box) -> str:
        answers = [answer("=", within(band)) for band in box.right]  # first, since the first that fits counts
        return "NUMERICAL:" + "~".join(answers + [answer("%0%", within(band), said) for band, said in box.wrong])

    def picked(type: str, options: Sequence[Option], wrong: str = "%0%") -> str:
        return f"{type}:" + "~".join(
            answer("=" if each.is_right else wrong, _in_gap(writer.inline(each.text)), each.feedback)
            for each in options
        )

    if isinstance(task, Numbers):
        return [numerical(box) for box in task.boxes]
    if isinstance(task, Order):
        return [picked("MULTICHOICE", options) for options in task.places]
    assert isinstance(task, Options)
    return [picked("MULTIRESPONSE", task.options, "%-100%") if task.several else picked("MULTICHOICE_V", task.options)]


def _in_gap(html: str) -> str:
    """Escapes text for a gap, where Moodle decodes character references once before it reads HTML."""
    escapes = {ord("&"): "&amp;", ord("}"): r"\}", ord("#"): r"\#", ord("~"): "&#126;"}
    escaped = _without_emoticons(html).translate(escapes)
    return re.sub(r"\\$", "&#92;", escaped)


def _without_emoticons(html: str) -> str:
    """Hides emoticons from Moodle's filter, which reaches attributes but not character references."""
    return _EMOTICON.sub(lambda found: f"&#{ord(found[0])};", html)


def _without_gaps(html: str) -> str:
    """Escapes whatever in an author's text looks like a gap, or like Moodle's mark for one."""
    return re.sub(r"\{(?=\d*:|#)", "&#123;", html)
