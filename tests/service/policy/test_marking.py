"""Rubrics, equal answers and leases. The written part is one of five, so it is worth 2 of the 10 points."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lossquiz.assessment.problemsets.models import Event, Item, Topic
from tests.service.policy.conftest import ok

PART = "justification"
WRITTEN = [{PART: "Why?", "points": 10, "weights": {}}]


class Marking:
    def __init__(self, homework, person, course):
        self.homework, self.person, self.course = homework, person, course
        self.teacher, self.path = homework.teacher, f"/items/{homework.items[0]}"

    def written(self, name, text):
        """A new student, with their question and the submission of this text."""
        student = self.person(name, self.course)
        (student.asked,) = self.homework.questions(student)
        student.submission = student.asked.answer({PART: text})["id"]
        return student

    def add(self, text, points):
        return ok(self.teacher.api(f"{self.path}/rubrics", {"part": PART, "text": text, "points": points}))["id"]

    def mark(self, student, by=None, **mark):
        return (by or self.teacher).api(f"/submissions/{student.submission}/marks", {"part": PART, **mark})

    def next(self, marker, start=0):
        return ok(marker.api(f"{self.path}/marking/next?start={start}", {}))["answer"]

    def points(self, *students):
        """As the gradebook has them, from the cache."""
        rows = ok(self.teacher.api(f"/courses/{self.course.pk}/gradebook"))["items"]
        found = {row["username"]: row["grades"][0]["points"] for row in rows}
        return [found[each.user.username] for each in students]


@pytest.fixture
def marking(sheet, person, course):
    return lambda **policy: Marking(sheet(WRITTEN, **policy), person, course)


def test_changing_an_item_previews_and_rescores_all_who_have_it_and_nobody_else(marking, teacher):
    desk = marking()
    bo, cy, di, ed = (desk.written(name, name) for name in ("bo", "cy", "di", "ed"))
    vague, sign = desk.add("Vague", -0.33), desk.add("Wrong sign", -3)
    for student, rubric in (bo, [vague]), (cy, [vague, sign]), (di, []), (ed, [vague]):
        ok(desk.mark(student, rubric=rubric))
    ok(teacher.api(f"{ed.asked.path}/override", {"points": 7, "reason": "Oral"}))
    assert desk.points(bo, cy, di, ed) == [1.67, 0, 2, 7]

    last, path = Event.objects.latest("pk").pk, f"/rubric-items/{vague}"
    (effect,) = teacher.api(f"{path}?preview=true", {"points": -1}, "PATCH").json()["effects"]
    assert [(each["username"], each["before"], each["after"]) for each in effect["students"]] == [("bo", 1.67, 1)]
    assert "0 would gain and 1 would lose" in teacher.post(f"{path}/", {"text": "Vague", "points": "−1"}).text
    assert (desk.points(bo), Event.objects.latest("pk").pk) == ([1.67], last)
    teacher.post(f"{path}/", {"text": "Vague", "points": "−1", "confirmed": "yes"})
    ok(teacher.api(f"{ed.asked.path}/override", {"points": None, "reason": "Lifted"}))
    assert desk.points(bo, cy, di, ed) == [1, 0, 2, 1]
    told = Event.objects.filter(topic=Topic.MARK, text__contains="“Vague” (−0.33) is now “Vague” (−1)")
    assert sorted(told.values_list("student__username", flat=True)) == ["bo", "cy", "ed"]
    assert "Vague" not in di.get(f"{di.asked.page}review/").text

    ok(teacher.api(f"/rubric-items/{sign}", method="DELETE"))
    assert (desk.points(cy), desk.mark(di, rubric=[sign]).status_code) == ([1], 409)
    ok(teacher.api(f"{desk.path}/rubrics", {"part": PART, "starts_full": False}, "PATCH"))
    ok(teacher.api(path, {"points": 0.5}, "PATCH"))
    assert desk.points(bo, cy, di, ed) == [0.5, 0.5, 0, 0.5]


@pytest.mark.parametrize(("worth", "may_lower", "expected"), [(20, True, 3.5), (5, True, 0.5), (5, False, 1.5)])
def test_items_are_held_in_points_whether_marked_before_or_after_a_new_worth(marking, worth, may_lower, expected):
    desk = marking()
    before, after, vague = desk.written("bo", "One"), desk.written("cy", "Other"), desk.add("Vague", -0.5)
    ok(desk.mark(before, rubric=[vague]))
    desk.homework.regrade(may_lower, item=desk.homework.items[0], points=worth)
    ok(desk.mark(after, rubric=[vague]))
    assert desk.points(before, after) == [expected] * 2


def test_students_see_their_items_only_once_verdicts_show(marking, clock):
    desk = marking(verdicts="after_close", due_at="2027-03-02T12:00Z")
    bo = desk.written("bo", "Because")
    desk.add("Not given", -1)
    ok(desk.mark(bo, rubric=[desk.add("No second derivative", -0.5)]))

    def seen():
        return bo.get(bo.asked.page).text, bo.api(f"/submissions/{bo.submission}").text, bo.api("/me/data").text

    assert not any("second derivative" in each for each in seen())
    clock.at("2027-03-02T12:01Z")
    assert all("No second derivative" in each and "Not given" not in each for each in seen())
    assert ok(bo.api(f"/submissions/{bo.submission}"))["parts"][PART]["percent"] == 75


@pytest.mark.parametrize("item", [{"text": " "}, {"points": 0.001}, {"points": 1e30}, {"part": "slope"}])
def test_a_bad_item_is_refused(marking, teacher, item):
    assert teacher.api(f"{marking().path}/rubrics", {"part": PART, "text": "A", "points": 1} | item).status_code == 422


def test_a_copy_of_the_course_has_the_rubric(marking, teacher, course):
    marking().add("Vague", -1)
    ok(teacher.api(f"/courses/{course.pk}/copy", {"title": "Again", "days": 0}))
    (rubric,) = ok(teacher.api(f"/items/{Item.objects.latest('pk').pk}/rubrics"))["items"]
    assert (Item.objects.count(), [(each["text"], each["points"]) for each in rubric["items"]]) == (2, [("Vague", -1)])


def test_equal_answers_are_handed_out_marked_and_put_right_together(marking, teacher):
    desk, page = marking(), "[page 0123456789ab]"
    texts = {"bo": "It is flat", "cy": " It is\nflat", "di": "It is flat", "ed": page, "fa": page, "gi": "It is flat"}
    bo, cy, di, ed, _, gi = (desk.written(*each) for each in texts.items())
    di.asked.answer({PART: "No, it is steep"})
    assert desk.next(teacher)["equal"] == [cy.submission, gi.submission]
    ok(desk.mark(gi, desk.person("ta", desk.course, "assistant"), percent=100))
    ok(desk.mark(bo, percent=50, equal=[each.submission for each in (cy, ed, gi)]))
    assert desk.points(bo, cy, di, ed, gi) == [1, 1, 0, 0, 2]
    assert desk.next(teacher, ed.asked.id)["equal"] == []
    assert "Also mark 1 equal answer" in teacher.get(f"/submissions/{bo.submission}/mark/?part={PART}").text
    ok(desk.mark(bo, percent=0, equal=[cy.submission, gi.submission]))
    assert desk.points(bo, cy, gi) == [0, 0, 2]
    late = desk.written("hu", "It is flat")
    assert "An equal answer was marked" in teacher.get(f"{desk.path}/marking/?from={late.asked.id}").text


@pytest.mark.parametrize(("text", "is_ticked"), [("As $w^2$ grows", True), ("The best is 4", False)])
def test_equal_answers_that_quote_a_number_are_marked_together_only_if_the_marker_says(
    marking, teacher, text, is_ticked
):
    desk = marking()
    _, other = desk.written("bo", text), desk.written("cy", text)
    box = f'name="equal" value="{other.submission}"{" checked" * is_ticked}>'
    assert box in teacher.get(f"{desk.path}/marking/").text


@pytest.mark.parametrize("family", ["best-constant", "median-interval"])
def test_the_same_words_are_not_equal_under_another_loss_or_right_option(sheet, person, course, teacher, family):
    desk, cases = Marking(sheet([{"family": family, PART: "Why?"}]), person, course), {}
    while len(cases) < 2 or max(map(len, cases.values())) < 2:
        student = desk.written(f"s{sum(map(len, cases.values()))}", "It is the mean")
        question, right = student.asked.question, student.asked.right
        chosen = [
            each["text"]
            for part in question["parts"]
            for each in part.get("choices") or []
            if each["id"] == right[part["id"]]
        ]
        cases.setdefault(str(chosen or question["given"]["loss"]), []).append(student)
    for first, *rest in cases.values():
        assert desk.next(teacher, first.asked.id)["equal"] == [each.submission for each in rest]


def test_no_answer_is_handed_to_two_markers_until_its_lease_ends(marking, person, course, teacher, clock):
    desk, one, other = marking(), person("one", course, "assistant"), person("other", course, "assistant")
    bo, cy = desk.written("bo", "A"), desk.written("cy", "B")
    handed = [desk.next(each) for each in (one, other, one, teacher)]
    assert [each and each["text"] for each in handed] == ["A", "B", "A", None]
    clock.at("2027-03-01T09:16Z")
    assert [desk.next(each, cy.asked.id)["text"] for each in (teacher, other)] == ["B", "A"]
    ok(desk.mark(bo, other, percent=50))
    refused = one.post(
        f"/submissions/{bo.submission}/mark/", {"part": PART, "percent": 9, "comment": "Typed with care"}
    )
    assert (refused.status_code, desk.points(bo)) == (409, [1])
    assert "Other has marked this answer at 50%" in refused.text
    assert "Typed with care" in refused.text


def test_the_courses_page_counts_the_class_in_as_many_queries_however_large(sheet, person, teacher, course, student):
    def queries(names):
        homework, exam = sheet(WRITTEN), sheet(kind="exam", minutes=20)
        for place, each in enumerate(person(name, course) for name in names):
            (asked,) = homework.questions(each)
            asked.answer(asked.right | {PART: "So"} if place else asked.some(1))
            asked.call("reviews", {"message": "Look"})
            exam.start(each)
        ok(each.api(f"{exam.path}/hand-in", {}))
        with CaptureQueriesContext(connection) as captured:
            return teacher.get(f"/courses/{course.pk}/").text, len(captured)

    (_, few), (page, many) = queries("ab"), queries("cdef")
    assert few == many
    assert all(said in page for said in ("4 of 7 begun", "3 finished", "3 to mark", "4 reviews to answer"))
    rows = ok(teacher.api(f"/courses/{course.pk}/activity"))["items"]
    assert [list(row.values())[2:] for row in rows] == [[2, 1, 1, 2], [2, 1, 0, 0], [4, 3, 3, 4], [4, 1, 0, 0]]
    assert "begun" not in student.get(f"/courses/{course.pk}/").text
