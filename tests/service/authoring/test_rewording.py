"""A built-in question is reworded in the editor, and then serves as any other."""

from exercises.authoring.definitions import read_definition
from exercises.authoring.text.reading import read_document
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.sampling import key_again
from lossquiz.authoring import exporting
from lossquiz.authoring.exports.files import export
from lossquiz.authoring.exports.printings import make_printing
from lossquiz.rosters.new_term import copy_course
from tests.service.authoring.conftest import Editor


def test_a_reworded_question_is_issued_regraded_printed_exported_and_copied(teacher, course, student):
    wanted = {"reword": "", "family": "best-slope", "level": 1}
    editor = Editor(teacher, teacher.post(f"/courses/{course.pk}/own-questions/", wanted).url)
    assert editor.boxes["originals-2-id"] == "slope"
    assert '<a href="#id_originals-2-prompt">' in editor.type(originals__2__prompt="{{nothing}}")
    editor.type(text="Ferns grow. {{rest}}", originals__0__left_out="on", originals__2__prompt="Best slope?")
    editor.press("add parts")
    editor.publish(parts__0__prompt="Twice that?", parts__0__key="2 slope", parts__0__weight="5")
    assert not editor.question.is_edited

    made = create_problem_set(teacher.user, course.pk, [ItemSpec(editor.question.family, 8)], title="Set")
    publish(teacher.user, made.pk)
    question = issue(made, student.user.pk, "graded").get()
    assert question.text.startswith("Ferns grow. The model")
    assert question.part_points == {"sum-xx": 1, "slope": 1, "risk": 1, "part1": 5}
    stored = question.keys.latest()
    student.post(f"/questions/{question.pk}/", {"part1": stored.parts["part1"]["key"]})
    assert student.points(question) == 5
    key, is_anew = key_again(question, stored, None)
    assert (key.parts, is_anew) == (stored.parts, True)

    assert "Ferns grow." in make_printing(teacher.user, made.pk, 1).papers.get().questions[0]["question"]["text"]
    assert b"Best slope?" in export(teacher.user, made.pk, "moodle", 1).content()
    text = exporting.of_problem_set(teacher.user, made.pk).content.decode()
    assert [*read_document(text).questions.values()] == [read_definition(editor.question.revisions.get().definition)]
    copied = copy_course(teacher.user, course.pk, "Next", 0).problem_sets.get().items.get()
    assert copied.family != editor.question.family
    assert copied.source.generate(1)["text"].startswith("Ferns grow.")
