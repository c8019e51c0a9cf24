"""QTI 1.2 as Canvas reads it: a quiz in which each part of a question is a group that draws one of its versions."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from exercises.exports.canvas_items import CanvasWriter, add_item
from exercises.exports.lms import add, to_xml
from exercises.exports.notes import Note, notes_on_parts, notes_on_quiz
from exercises.exports.quiz import Quiz, digest, letter, plain, shares
from exercises.exports.tasks import Numbers, task_for
from exercises.questions.model import Part

GENERAL = [
    "A Canvas question takes one answer, so each part is a question group of its own, with its share of the points."
    " Canvas draws from each group separately, so a student may get other data for each part. Each therefore repeats"
    " the data and the steps before it.",
    "Numbers must be typed as decimals, not as fractions or roots."
    " Hints, dates, attempts and time limits are not carried.",
    "The worked solution is each question's general comment. Students see it whenever they may see their responses.",
]
LISTED = "Canvas cannot tell these mistakes apart, so the comment on a wrong answer lists them all."
TOO_FINE = "The key needs more than four decimal places, and Canvas may round what a student types to four."
FINEST = 4


def notes(quiz: Quiz) -> list[Note]:
    def changes(part: Part) -> Iterator[str]:
        task = task_for(part, many_boxes=False)
        yield task.change
        if task.loose or (isinstance(task, Numbers) and part["mistakes"]):
            yield LISTED
        if isinstance(task, Numbers) and any(
            band.margin * 2 * 10**FINEST < 1 and 10**FINEST % band.centre.denominator for band in task.boxes[0].right
        ):
            yield TOO_FINE

    return [*notes_on_quiz(quiz), *map(Note, GENERAL), *notes_on_parts(quiz, changes)]


def write(quiz: Quiz, notes: Sequence[Note]) -> bytes:
    # Canvas overwrites whatever it imported before under the same identifier.
    id = "q" + digest([quiz.title, [entry.versions for entry in quiz.entries]]).hex()[:24]
    writer, said = CanvasWriter(), "\n".join(map(str, notes))
    questions = to_xml(_assessment(quiz, id, writer), said)
    images = {f"images/{name}": image for name, image in writer.images.items()}
    files = {
        "imsmanifest.xml": to_xml(_manifest(id, images)),
        f"{id}/{id}.xml": questions,
        f"{id}/assessment_meta.xml": to_xml(_settings(quiz, id)),
        "README.txt": f"{said}\n".encode(errors="replace"),
    }
    package = BytesIO()
    with ZipFile(package, "w") as archive:
        for name, content in (files | images).items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so that one quiz is always one file
    return package.getvalue()


def _assessment(quiz: Quiz, id: str, writer: CanvasWriter) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    whole = add(add(root, "assessment", ident=id, title=quiz.title), "section", ident="root_section")
    for entry in quiz.entries:
        solutions = [writer.solution(version) for version in entry.versions]
        for place, points in enumerate(shares(entry.points, max(len(each["parts"]) for each in entry.versions))):
            name, ident = f"{entry.name} {letter(place)}", f"{id}_{entry.number}_{place}"
            group = add(whole, "section", ident=ident, title=name)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", plain(points))
            for number, (version, solution) in enumerate(zip(entry.versions, solutions, strict=True), start=1):
                if place < len(version["parts"]):
                    item = add(group, "item", ident=f"{ident}_{number}", title=f"{name}, version {number}")
                    add_item(item, writer, version, place, points, solution)
    return root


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
