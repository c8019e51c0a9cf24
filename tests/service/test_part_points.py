"""Parts share a question's points by their weights, wherever points are shown or worked out."""

import io
import re
import zipfile
from decimal import Decimal

import pytest

from exercises.authoring.text.reading import read_document
from exercises.kinds import KINDS
from lossquiz.assessment.building.copying import copy_problem_set
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish, weigh_parts
from lossquiz.assessment.grading.records import score_of
from lossquiz.assessment.grading.submitting import submit
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import Question
from lossquiz.authoring import exporting, problem_sets
from lossquiz.authoring.exports.files import export
from lossquiz.authoring.exports.printings import make_printing
from lossquiz.core.refusal import Refusal

WEIGHTS = {"sum-xy": Decimal("0.5"), "sum-xx": Decimal("0.5"), "slope": Decimal(5), "risk": Decimal(2)}


def shown(student, question):
    return re.findall(r'class="worth">([\d.]+) point', student.get(f"/questions/{question.pk}/").content.decode())


@pytest.fixture
def weighed(teacher, course, student):
    made = create_problem_set(teacher.user, course.pk, [ItemSpec("best-slope", 8, 1, weights=WEIGHTS)], title="Set")
    publish(teacher.user, made.pk)
    return made


def test_the_weights_on_which_stored_grades_rest_never_change():
    heavier = {name: kind.weight for name, kind in KINDS.items() if kind.weight != 1}
    assert heavier == {"working": 3, "blocks": 2, "written": 2}


def test_a_written_part_weighs_more_except_in_the_fixed_families_and_in_older_sets(teacher, course, student):
    items = [ItemSpec(family, 60, 1, justification="Why?") for family in ("best-slope", "fit-line", "fit-line")]
    made = create_problem_set(teacher.user, course.pk, items, title="Set")
    made.items.filter(position=3).update(weights={})  # as the migration leaves them
    publish(teacher.user, made.pk)
    fixed, new, old = (list(map(float, shown(student, each))) for each in issue(made, student.user.pk, "graded"))
    assert fixed == [12] * 5
    assert new[-1] == pytest.approx(2 * new[0], abs=0.02)
    assert sum(new) == pytest.approx(60, abs=0.05)
    assert len(set(old)) == 1


def test_the_page_asks_before_new_weights_move_a_score(teacher, student, weighed):
    question = issue(weighed, student.user.pk, "graded").get()
    submit(question, {"slope": question.keys.latest().parts["slope"]["key"]})
    assert shown(student, question) == ["0.5", "0.5", "5", "2"]
    assert score_of(question).credit * 8 == 5

    path, boxes = f"/problem-sets/{weighed.pk}/items/{question.item_id}/weights/", {f"weight-{id}": 1 for id in WEIGHTS}
    assert "from 0.5 + 0.5 + 5 + 2 to 2 + 2 + 2 + 2" in teacher.post(path, boxes).content.decode()
    assert shown(student, question) == ["0.5", "0.5", "5", "2"]
    teacher.post(path, boxes | {"confirmed": "yes"})
    assert shown(student, question) == ["2"] * 4
    assert Question.objects.get(pk=question.pk).cached_score.credit == "1/4"


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ({"slop": 1}, "no part 'slop'"),
        ({"slope": -1}, "from 0 to 1000"),
        ({"slope": "1e999"}, "from 0 to 1000"),
        ({"slope": "0.001"}, "two decimal places"),
        (dict.fromkeys(WEIGHTS, 0), "At least one part"),
    ],
)
def test_bad_weights_are_refused(teacher, weighed, weights, cause):
    with pytest.raises(Refusal, match=cause):
        weigh_parts(teacher.user, weighed.pk, weighed.items.get().pk, {id: Decimal(w) for id, w in weights.items()})


def test_weights_reach_paper_and_both_exports(teacher, weighed):
    (asked,) = make_printing(teacher.user, weighed.pk, 1).papers.get().questions
    assert list(map(Decimal, asked["part_points"])) == list(WEIGHTS.values())
    moodle = export(teacher.user, weighed.pk, "moodle", 1).content().decode()
    assert re.findall(r"\{(\d+):NUMERICAL", moodle) == ["1", "1", "10", "4"]
    with zipfile.ZipFile(io.BytesIO(export(teacher.user, weighed.pk, "qti", 1).content())) as canvas:
        quiz = "".join(canvas.read(name).decode() for name in canvas.namelist() if name.endswith(".xml"))
    assert re.findall(r"<points_per_item>(.+?)<", quiz) == ["0.5", "0.5", "5", "2"]


def test_weights_survive_a_copy_and_the_text_format(teacher, course):
    items = [ItemSpec("best-slope", 8, 1, weights=WEIGHTS), ItemSpec("fit-line", weights={}), ItemSpec("fit-line")]
    made = create_problem_set(teacher.user, course.pk, items, title="Set")
    text = exporting.of_problem_set(teacher.user, made.pk).content.decode()
    (fields,) = read_document(text).problem_sets
    stored = [{id: str(weight) for id, weight in WEIGHTS.items()}, {}, None]
    for again in copy_problem_set(made, course), problem_sets.create(teacher.user, course, fields, {}):
        assert [item.weights for item in again.items.all()] == stored
