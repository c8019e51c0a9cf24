"""QTI 1.2 as Canvas reads it: a quiz in which each part of a question is a group that draws one of its versions."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from exercises.exports.canvas_items import CanvasWriter, item_of
from exercises.exports.lms import LATER, add, write_xml
from exercises.exports.notes import Note, notes_on_parts, notes_on_quiz
from exercises.exports.quiz import Quiz, digest, letter, shares
from exercises.kinds import kind_of
from exercises.kinds.tasks import Numbers
from exercises.maths.numbers import plain
from exercises.questions.model import Part

GENERAL = [
    "A Canvas question takes one answer, so each part is a question group of its own, with its share of the points."
    " Canvas draws from each group separately, so a student may get other data for each part. Each therefore repeats"
    " the data and the steps before it.",
    "Numbers must be typed as decimals, not as fractions or roots."
    " Hints, dates, attempts and time limits are not carried.",
    "The worked solution is each question's general comment. Students see it whenever they may see their responses."
    " In a comment past Canvas's 5,120 characters, some maths is plain text. If that is not enough, its end is cut.",
]
LISTED = "Canvas cannot tell these mistakes apart, so the comment on a wrong answer lists them all."
TOO_FINE = "The key needs more than four decimal places, and Canvas may round what a student types to four."
FINEST = Fraction(1, 10**4)


def notes(quiz: Quiz) -> list[Note]:
    def changes(part: Part) -> Iterator[str]:
        task = kind_of(part).lms_task(many_boxes=False)
        right = task.boxes[0].right if isinstance(task, Numbers) else []
        yield task.change
        yield TOO_FINE if any(math.ceil(band.low / FINEST) * FINEST > band.high for band in right) else ""
        yield LISTED if task.loose or (right and part["mistakes"]) else ""

    return [*notes_on_quiz(quiz), *map(Note, GENERAL), *notes_on_parts(quiz, changes)]


def write(quiz: Quiz, notes: Sequence[Note]) -> bytes:
    # Canvas overwrites whatever it imported before under the same identifier.
    id = "q" + digest([quiz.title, [entry.versions for entry in quiz.entries]]).hex()[:24]
    writer, said, package = CanvasWriter(quiz.images), "\n".join(map(str, notes)), BytesIO()
    questions, items = _assessment(quiz, id, writer)
    # An entry that is opened by name is undated, so one quiz is always one file.
    with ZipFile(package, "w", ZIP_DEFLATED) as archive:
        with archive.open(f"{id}/{id}.xml", "w") as file:
            write_xml(file, questions, said, (make() for make in items))
        images = {f"images/{name}": image for name, image in writer.images.items()}
        about = {"imsmanifest.xml": _manifest(id, images), f"{id}/assessment_meta.xml": _settings(quiz, id)}
        for name, root in about.items():
            with archive.open(name, "w") as file:
                write_xml(file, root)
        for name, content in {"README.txt": f"{said}\n".encode(errors="replace"), **images}.items():
            with archive.open(name, "w") as file:
                file.write(content)
    return package.getvalue()


def _assessment(quiz: Quiz, id: str, writer: CanvasWriter) -> tuple[Element, list[Callable[[], Element]]]:
    """The quiz with a gap for each item, and what makes each."""
    items: list[Callable[[], Element]] = []
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    whole = add(add(root, "assessment", ident=id, title=quiz.title), "section", ident="root_section")
    for entry in quiz.entries:
        solutions = [writer.solution(version) for version in entry.versions]
        for place, points in enumerate(shares(entry.points, entry.weights_by_place)):
            name, ident = f"{entry.name} {letter(place)}", f"{id}_{entry.number}_{place}"
            group = add(whole, "section", ident=ident, title=name)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", plain(points))
            for number, (version, solution) in enumerate(zip(entry.versions, solutions, strict=True), start=1):
                if place < len(version["parts"]):
                    add(group, LATER)
                    named = {"ident": f"{ident}_{number}", "title": f"{name}, version {number}"}
                    items.append(partial(item_of, named, writer, version, place, points, solution))
    return root, items


def _settings(quiz: Quiz, id: str) -> Element:
    root = Element("quiz", identifier=id, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    add(root, "title", quiz.title)
    add(root, "quiz_type", "assignment")
    add(root, "shuffle_answers", "false")
    add(root, "available", "false")
    return root


def _manifest(id: str, images: Iterable[str]) -> Element:
    root = Element("manifest", identifier=f"{id}_manifest", xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
    about = add(root, "metadata")
    add(about, "schema", "IMS Content")
    add(about, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    questions = add(resources, "resource", identifier=id, type="imsqti_xmlv1p2")
    add(questions, "file", href=f"{id}/{id}.xml")
    add(questions, "dependency", identifierref=f"{id}_settings")
    others = [
        ("settings", "associatedcontent/imscc_xmlv1p1/learning-application-resource", f"{id}/assessment_meta.xml")
    ]
    others += [(f"figure_{number}", "webcontent", path) for number, path in enumerate(images)]
    for name, type, path in others:
        add(add(resources, "resource", identifier=f"{id}_{name}", type=type, href=path), "file", href=path)
    return root
