"""The manual's rules, each by orders of actions that could break it."""

from fractions import Fraction

import pytest

from lossquiz.assessment.grading.models import Verdict
from lossquiz.assessment.problemsets.sampling import draw
from tests.service.policy.conftest import Asked, mark_all, ok, set_factor

DUE, LATE, NEXT_WEEK = "2027-03-02T12:00Z", "2027-03-03T12:00Z", "2027-03-09T12:00Z"
EXAM = {"kind": "exam", "minutes": 50, "due_at": "2027-03-01T12:00Z"}
TEN, WRITTEN = [{"points": 10}], [{"justification": "Why?", "points": 10}]


def history(work, student):
    return " ".join(event["text"] for event in work.work(student)["history"])


def override(teacher, asked, points):
    ok(teacher.api(f"{asked.path}/override", {"points": points, "reason": "Why"}))


def slip(asked):
    """A sum that is a little off, and the slope that follows from it."""
    wrong = int(asked.right["sum-xy"]) + 1
    return str(wrong), f"{wrong}/({asked.right['sum-xx']})"


# What a student was told stands.


@pytest.mark.parametrize("now", ["2027-03-01T09:56Z", "2027-03-01T12:05Z"])
def test_a_time_factor_leaves_a_finished_exam_alone(sheet, teacher, person, course, student, clock, now):
    exam, absent, other = sheet(**EXAM), person("bo", course), person("cy", course)
    (asked,), (others,) = exam.start(student), exam.start(other)
    clock.at("2027-03-01T09:55Z")
    asked.answer(asked.right)
    clock.at(now)
    shown = others.score["points"]
    for each in student, absent:
        set_factor(teacher, each, 2)
    assert (exam.points(student), exam.own(student)["closes_at"][11:16]) == (0, "09:50")
    assert others.score["points"] == shown
    assert ("time factor from 1 to 2" in history(exam, absent)) == (shown is None)


def test_nothing_sent_after_an_exam_counts_when_it_is_reopened(sheet, student, clock):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    clock.at("2027-03-01T09:55Z")
    asked.answer(asked.some(2))
    asked.draft({"slope": asked.right["slope"]})
    exam.grant(student, extra_minutes=30)
    clock.work()
    assert (exam.points(student), asked.score["draft"]) == (0, {})
    asked.draft(asked.some(1))
    clock.at(LATE)
    assert exam.points(student) == 2


def test_free_checks_use_attempts_once_an_extension_covers_them(sheet, student, clock):
    homework = sheet(due_at=DUE, attempts=1)
    (asked,) = homework.questions(student)
    clock.at(LATE)
    asked.answer({"sum-xy": "-1", "sum-xx": asked.right["sum-xx"]})
    asked.answer(asked.some(1))
    assert homework.grant(student, due_at=NEXT_WEEK)["points"] == 2


def test_a_free_answer_that_does_not_count_is_not_followed_after_an_extension(sheet, student, clock):
    homework = sheet(due_at=DUE, attempts=1)
    (asked,) = homework.questions(student)
    asked.answer({"sum-xy": "-1", "sum-xx": asked.right["sum-xx"]})
    clock.at(LATE)
    wrong, follows = slip(asked)
    assert asked.answer({"sum-xy": wrong, "slope": follows})["parts"]["slope"]["verdict"] == "correct"
    homework.grant(student, due_at=NEXT_WEEK)
    clock.work()
    assert (homework.points(student), homework.work(student)["pending"]) == (2, False)


@pytest.mark.parametrize("policy", [{"due_at": DUE}, EXAM | {"minutes": None}])
def test_removing_the_due_date_leaves_no_deadline_to_those_who_had_an_extension(sheet, student, policy):
    work = sheet(**policy | {"verdicts": "at_once"})
    work.grant(student, due_at=LATE)
    work.change(due_at=None)
    assert (work.own(student)["closes_at"], "own due dates" in history(work, student)) == (None, True)


def test_cutting_an_exam_ends_it_now_with_all_that_was_sent(sheet, student, clock):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    clock.at("2027-03-01T09:30Z")
    asked.answer(asked.some(1))
    asked.draft(asked.some(2))
    clock.at("2027-03-01T09:35Z")
    exam.change(minutes=20)
    asked.answer(asked.right)
    clock.work()
    assert (exam.points(student), exam.own(student)["closes_at"][11:16]) == (4, "09:35")


def test_cutting_a_due_date_or_a_late_window_takes_nothing_back(sheet, student, clock):
    homework = sheet(due_at=DUE, late_window=3)
    (asked,) = homework.questions(student)
    clock.at("2027-03-02T11:00Z")
    asked.answer(asked.some(1))
    clock.at(LATE)
    asked.answer(asked.some(2))
    homework.change(due_at="2027-03-01T10:00Z", late_window=0)
    asked.answer(asked.right)
    assert homework.points(student) == 3


def test_moving_the_opening_does_not_shut_out_those_who_began(sheet, person, course, student):
    exam, other = sheet(**EXAM), person("bo", course)
    (asked,) = exam.start(student)
    exam.change(opens_at="2027-03-01T11:00Z")
    asked.answer(asked.right)
    assert student.get(f"{exam.path}/").status_code == 200
    ok(student.api(f"{exam.path}/hand-in", {}))
    assert (exam.points(student), other.api(f"{exam.path}/start", {}).status_code) == (8, 403)


def test_a_tighter_tolerance_is_only_for_those_who_have_not_seen_their_box(sheet, person, course, student, clock):
    other = person("bo", course)
    homework = sheet()
    clock.work()
    (asked,) = homework.questions(student)
    homework.regrade(item=homework.items[0], corrections={"sum-xy": {"places": 5}})
    (later,) = homework.questions(other)
    assert [each.question["parts"][0]["places"] for each in (asked, later)] == [2, 5]
    verdicts = [each.answer({"sum-xy": f"{each.right['sum-xy']}.001"})["parts"]["sum-xy"] for each in (asked, later)]
    assert [each["verdict"] for each in verdicts] == ["correct", "incorrect"]


# Staff decisions do not depend on their order.


def test_kept_points_and_overrides_are_points_whatever_the_worth_becomes(sheet, teacher, person, course, student):
    homework, other = sheet(TEN), person("bo", course)
    (asked,), (overridden,) = homework.questions(student), homework.questions(other)
    asked.answer(asked.right)
    override(teacher, overridden, 7)
    for points in 5, 10:
        homework.regrade(may_lower=False, item=homework.items[0], points=points)
        assert (homework.points(student), homework.points(other)) == (10, 7)
    assert "points from 10 to 5" in history(homework, student)


def test_lifting_one_decision_leaves_the_other(sheet, teacher, student):
    homework = sheet()
    (asked,) = homework.questions(student)
    asked.answer(asked.right)
    homework.regrade(may_lower=False, item=homework.items[0], points=4)
    for points, expected in (None, 8), (1, 1), (None, 8), (3, 3):
        override(teacher, asked, points)
        assert homework.points(student) == expected
    ok(teacher.api(f"{asked.path}/lift-kept-points", {"reason": "Why"}))
    assert homework.points(student) == 3
    override(teacher, asked, None)
    assert homework.points(student) == 4


@pytest.mark.parametrize("marks_first", [True, False])
@pytest.mark.parametrize("change", [{"points": 5}, {"corrections": {"risk": {"key": "-7777"}}}])
def test_a_mark_adds_to_kept_points(sheet, teacher, course, student, marks_first, change):
    homework = sheet(WRITTEN)
    (asked,) = homework.questions(student)
    asked.answer(asked.right | {"justification": "Good"})
    if marks_first:
        mark_all(teacher, course, {"Good": 100})
    homework.regrade(may_lower=False, item=homework.items[0], **change)
    mark_all(teacher, course, {"Good": 100})
    assert homework.points(student) == 10


def test_an_override_stands_while_its_question_is_worth_nothing(sheet, teacher, student):
    homework = sheet([{}, {}])
    asked, _ = homework.questions(student)
    asked.answer({"risk": "-1"})
    override(teacher, asked, 3)
    homework.regrade(item=homework.items[0], points=0)
    assert asked.call("retry").status_code == 409
    homework.regrade(item=homework.items[0], points=8)
    assert homework.points(student) == 3


def test_an_override_outlives_a_void(sheet, teacher, student):
    homework = sheet()
    (asked,) = homework.questions(student)
    override(teacher, asked, 3)
    ok(teacher.api(f"/items/{homework.items[0]}/void", {"reason": "Unfair"}))
    assert homework.points(student) == homework.questions(student)[0].score["points"] == 3


def test_a_second_marker_does_not_replace_the_first_unseen(sheet, teacher, person, course, student):
    homework, assistant = sheet(WRITTEN), person("tam", course, "assistant")
    (asked,) = homework.questions(student)
    path = f"/submissions/{asked.answer({'justification': 'Good'})['id']}/marks"
    ok(teacher.api(path, {"part": "justification", "percent": 100}))
    refused = assistant.api(path, {"part": "justification", "percent": 50})
    assert (refused.status_code, "Teacher has marked this answer at 100%" in refused.text) == (409, True)
    assert homework.points(student) == 2
    ok(assistant.api(path, {"part": "justification", "percent": 50, "replaces": 100}))
    assert homework.points(student) == 1


def test_a_dropped_draw_pays_only_those_who_have_begun(sheet, teacher, student):
    homework = sheet([{}] * 3, draw=2)
    ok(teacher.api(f"/items/{homework.work(student)['questions'][0]['item']}/drop", {"reason": "Not taught"}))
    assert homework.points(student) is None
    homework.questions(student)[1].answer({"risk": "-1"})
    assert homework.points(student) == 8


@pytest.mark.parametrize("how", ["answer", "draft"])
def test_a_dropped_draw_pays_a_student_whose_first_answer_an_extension_covers(sheet, teacher, student, clock, how):
    homework = sheet([{}] * 3, draw=2, due_at=DUE)
    _, asked = homework.questions(student)
    ok(teacher.api(f"/items/{homework.work(student)['questions'][0]['item']}/drop", {"reason": "Not taught"}))
    clock.at(LATE)
    getattr(asked, how)({"risk": "-1"})
    assert not homework.points(student)
    assert homework.grant(student, due_at=NEXT_WEEK)["points"] == 8


def test_no_grade_waits_for_a_mark_on_a_dropped_draw(sheet, teacher, student):
    homework = sheet(WRITTEN * 3, draw=2)
    homework.questions(student)[0].answer({"justification": "Good"})
    ok(teacher.api(f"/items/{homework.work(student)['questions'][0]['item']}/drop", {"reason": "Not taught"}))
    assert (homework.points(student), homework.work(student)["pending"]) == (10, False)


# A finished exam is left alone unless the instructor asks.


def test_new_time_for_the_class_reaches_a_finished_exam_only_when_asked(sheet, person, course, student, clock):
    exam, handed_in = sheet(**EXAM), person("bo", course)
    exam.start(student), exam.start(handed_in)
    ok(handed_in.api(f"{exam.path}/hand-in", {}))
    clock.at("2027-03-01T09:55Z")
    for change, ends in ({"minutes": 90}, "09:50"), ({"reopen": True}, "10:30"):
        exam.change(**change)
        assert [exam.own(each)["closes_at"][11:16] for each in (student, handed_in)] == [ends, "09:00"]


@pytest.mark.parametrize("hands_in", [True, False])
def test_a_due_date_that_would_give_no_time_is_refused(sheet, teacher, student, clock, hands_in):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    if hands_in:
        ok(student.api(f"{exam.path}/hand-in", {}))
    clock.at(LATE)
    refused = teacher.api(f"{exam.path}/students/ada", {"due_at": NEXT_WEEK}, method="PATCH")
    assert (refused.status_code, "again" in refused.text, asked.score["points"]) == (409, True, 0)


def test_results_stop_waiting_for_an_extension_that_is_handed_in(sheet, person, course, student, clock):
    exam, extended = sheet(**EXAM), person("bo", course)
    exam.grant(extended, due_at=NEXT_WEEK)
    (asked,) = exam.start(student)
    clock.at(LATE)
    exam.start(extended)
    assert asked.score["points"] is None
    ok(extended.api(f"{exam.path}/hand-in", {}))
    assert asked.score["points"] == 0


# While verdicts are withheld a part has one answer.


@pytest.mark.parametrize(
    ("steps", "points"),
    [
        ("answer:right draft:-1", 0),
        ("answer:-1 draft:right", 2),
        ("draft:right draft:(( draft:", 2),
        ("draft:right answer:((", 2),
        ("answer:right draft:-1 draft:((", 0),
        ("answer:right draft:-1 draft:right", 2),
    ],
)
def test_the_last_readable_text_counts(sheet, student, clock, steps, points):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    for step in steps.split():
        how, text = step.split(":")
        getattr(asked, how)({"sum-xy": asked.right["sum-xy"] if text == "right" else text})
    ok(student.api(f"{exam.path}/hand-in", {}))
    clock.work()
    assert exam.points(student) == points


@pytest.mark.parametrize("how", ["answer", "draft"])
@pytest.mark.parametrize("corrects", [False, True])
def test_follow_through_is_judged_on_the_last_texts(sheet, student, clock, how, corrects):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    wrong, follows = slip(asked)
    asked.answer({"slope": follows})
    getattr(asked, how)({"sum-xy": wrong, "sum-xx": asked.right["sum-xx"]})
    if corrects:
        getattr(asked, how)(asked.some(1))
    clock.at(LATE)
    right = [part["right"] for part in asked.score["parts"].values()]
    assert (right, exam.points(student)) == ([corrects, True, not corrects, False], 4)


def test_a_clock_that_steps_back_changes_no_order(sheet, student, clock):
    exam = sheet(**EXAM)
    (asked,) = exam.start(student)
    for moment, answers in ("09:20", {"sum-xy": "-1"}), ("09:10", asked.some(1)):
        clock.at(f"2027-03-01T{moment}Z")
        asked.answer(answers)
    ok(student.api(f"{exam.path}/hand-in", {}))
    clock.at("2027-03-01T09:05Z")
    asked.answer(asked.right)
    assert exam.points(student) == 2


def test_a_part_that_earned_its_credit_is_still_followed_once_the_slip_behind_it_is_corrected(sheet, student):
    (asked,) = sheet().questions(student)
    top, bottom = (int(asked.right[id]) for id in ("sum-xy", "sum-xx"))
    slope = Fraction(-top, 10 * bottom)
    asked.answer({"sum-xy": str(-top), "sum-xx": str(10 * bottom), "slope": str(slope)})
    asked.answer(asked.some(2) | {"slope": str(slope)})
    pairs = list(zip(*(map(int, asked.question["data"][name]) for name in "xy"), strict=True))
    risk = sum((y - slope * x) ** 2 for x, y in pairs) / len(pairs)
    assert asked.answer({"risk": str(risk)})["parts"]["risk"]["verdict"] == "correct"
    assert asked.score["points"] == 8


def test_a_part_that_counts_by_follow_through_stays_right_when_it_is_sent_again(sheet, student):
    (asked,) = sheet().questions(student)
    wrong, follows = slip(asked)
    asked.answer({"sum-xy": wrong, "sum-xx": asked.right["sum-xx"], "slope": follows})
    again = asked.answer(asked.some(2) | {"slope": follows})
    assert (again["parts"]["slope"]["verdict"], asked.score["points"]) == ("correct", 6)


def test_waiting_answers_are_marked_once_each(sheet, student, clock, monkeypatch):
    (asked,) = sheet(attempts=None).questions(student)
    with monkeypatch.context() as stalled:
        stalled.setattr("lossquiz.core.work.dispatch.at_once", lambda *_: None)
        for number in range(12):
            asked.answer({"sum-xy": f"-{number}"})
    assert asked.answer(asked.some(1))["status"] == "graded"
    clock.work()
    assert Verdict.objects.count() == 13


def test_a_blind_answer_that_is_sent_again_and_again_is_followed_through_once(sheet, student):
    (asked,) = sheet(**EXAM).start(student)
    for number in range(10):
        asked.answer({"sum-xy": f"-{number}.5", "slope": "-77"})
    assert sum(len(each.parts) for each in Verdict.objects.all()) < 30


# Marks come from the data.


def test_a_part_that_was_left_wrong_counts_on_new_numbers_only_with_the_rest(sheet, student):
    homework = sheet([{"family": "best-constant"}])
    (asked,) = homework.questions(student)
    asked.answer({"constant": "-9"})
    asked.answer({"other-constant": "-9"})
    asked.answer({"other-constant": asked.right["other-constant"]})
    ok(asked.call("retry"))
    (asked,) = homework.questions(student)
    asked.answer({id: asked.right[id] for id in ("constant", "other-constant", "other-risk")})
    assert homework.points(student) == pytest.approx(8 * 2 / 6, abs=0.01)
    assert asked.score["reasons"] == ["(a): You missed this on earlier numbers, so it counts once every part is right."]
    asked.answer(asked.right)
    assert homework.points(student) == 8


def test_giving_up_does_not_hand_over_the_formulas_of_the_next_version(sheet, student):
    derivation, sums = sheet([{"family": "derive-mean"}, {}]).questions(student)
    assert [ok(each.call("give-up"))["versions_left"] for each in (derivation, sums)] == [0, 99]


def retry(asked):
    return Asked(asked.student, ok(asked.call("retry")))


def test_an_earlier_version_does_not_hand_over_the_formulas_of_the_present_one(sheet, student, clock):
    derivation, sums = sheet([{"family": "derive-mean"}, {}], due_at=DUE).questions(student)
    derivation.answer({"best": "0"})
    sums.answer({"slope": "1000"})
    retry(derivation)
    retry(sums)
    assert [each.call("give-up").status_code for each in (derivation, sums)] == [409, 200]
    clock.at(LATE)
    assert ok(derivation.call("give-up"))["solution"]


def test_giving_up_is_remembered_past_a_version_with_other_formulas(sheet, student, monkeypatch):
    def draws_the_first_again(item, assignment, purpose, number):
        key = draw(item, assignment, purpose, number % 2)
        key.question.number = number
        return key

    monkeypatch.setattr("lossquiz.assessment.problemsets.issuing.draw", draws_the_first_again)
    (first,) = sheet().questions(student)
    ok(first.call("give-up"))
    second = retry(first)
    second.answer({"slope": "1000"})
    assert second.score["versions_left"] == 0


def test_new_terms_mark_follow_through_on_earlier_numbers_too(sheet, teacher, student, clock):
    homework = sheet()
    versions = homework.questions(student)
    for text in "1001", "1002", "1003":
        versions[0].answer({"sum-xy": text})
    wrong, follows = slip(versions[0])
    versions[0].answer({"sum-xy": wrong, "sum-xx": versions[0].right["sum-xx"], "slope": follows})
    versions.append(retry(versions[0]))
    versions[1].answer({"slope": "1000"})
    versions.append(retry(versions[1]))
    path = f"{homework.path}/students/{student.user.username}?preview=true"
    (effect,) = teacher.api(path, {"extra_attempts": 1}, method="PATCH").json()["effects"]
    assert [(each["before"], each["after"]) for each in effect["students"]] == [(2, 4)]
    homework.grant(student, extra_attempts=1)
    clock.work()
    assert [homework.points(student), *(each.score["points"] for each in versions)] == [4] * 4


def test_every_version_shows_the_credit_that_an_extension_brings(sheet, student, clock):
    homework = sheet(due_at=DUE, late_window=3)
    (first,) = homework.questions(student)
    clock.at(LATE)
    first.answer(first.some(2))
    second = retry(first)
    second.answer({"slope": "1000"})
    third = retry(second)
    homework.grant(student, due_at=NEXT_WEEK)
    assert [each.score["points"] for each in (first, second, third)] == [4] * 3


@pytest.mark.parametrize(
    ("made", "changed", "limits"),
    [
        ({}, {}, (3, 100, True, "at_once")),
        ({"attempts": None}, {}, (None, 1, False, "at_once")),
        ({}, {"attempts": None}, (None, 1, False, "at_once")),
        ({}, {"kind": "exam"}, (None, 1, False, "after_close")),
        ({"attempts": 3}, {"kind": "exam"}, (3, 1, False, "at_once")),
        ({"kind": "exam"}, {"kind": "homework"}, (3, 100, True, "at_once")),
        ({}, {"verdicts": "on_release", "solutions": "never"}, (None, 1, False, "on_release")),
    ],
)
def test_default_limits_give_way_to_chosen_ones(teacher, course, made, changed, limits):
    id = ok(teacher.api(f"/courses/{course.pk}/problem-sets", {"title": "Sheet", "items": [], **made}))["id"]
    policy = ok(teacher.api(f"/problem-sets/{id}", changed, method="PATCH"))
    assert tuple(policy[name] for name in ("attempts", "versions", "limit_guessing", "verdicts")) == limits


def test_a_regrade_does_not_make_one_wrong_answer_two_in_who_is_stuck(sheet, teacher, student):
    homework = sheet(attempts=None, counts="last")
    (asked,) = homework.questions(student)
    for text in "-7001", "-7002":
        asked.answer({"sum-xy": text})
    homework.regrade(item=homework.items[0], corrections={"risk": {"key": "98765"}})
    asked.answer({"sum-xy": "-7001"})
    assert ok(teacher.api(f"{homework.path}/insight"))["stuck"] == []
