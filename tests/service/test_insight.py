import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from exercises.families import catalogue
from exercises.lessons import passage_for
from lossquiz.assessment.building.services import ItemSpec, create_problem_set, publish
from lossquiz.assessment.corrections import overrides, regrading
from lossquiz.assessment.grading.models import CachedScore, Submission, Verdict
from lossquiz.assessment.grading.services import retry
from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import ProblemSet, Question
from lossquiz.core.work.sweeper import sweep
from lossquiz.courses.models import Membership
from lossquiz.courses.services import create_course
from lossquiz.reports.insight import summaries
from lossquiz.reports.insight.efforts import efforts
from lossquiz.reports.insight.models import SETTLED, Summary, SummaryJob
from lossquiz.reports.insight.services import Limits, course_report, problem_set_report
from lossquiz.rosters.belongings import erase_account
from lossquiz.rosters.merging.services import merge_members


@pytest.fixture
def assign(teacher, course):
    def published(*items, **policy):
        problem_set = create_problem_set(teacher.user, course.pk, items, title="Set", **policy)
        publish(teacher.user, problem_set.pk)
        return ProblemSet.objects.get(pk=problem_set.pk)

    return published


@pytest.fixture
def slopes(assign):
    return assign(ItemSpec("best-slope", level=1), attempts=None)


@pytest.fixture
def learner(person, course, slopes):
    class Learner(person):
        """Their question is on the best slope, and they work out its sums for themselves."""

        def __init__(self, name, role="student", **standing):
            super().__init__(name, course, role)
            Membership.objects.filter(pk=self.member.pk).update(**standing)
            (self.question,) = issue(slopes, self.user.pk, "graded" if role == "student" else "trial")
            x, y = ([Fraction(value) for value in self.question.dataset.series[name]] for name in "xy")
            self.xy, self.xx = np.dot(x, y), np.dot(x, x)
            self.product_of_sums = sum(x) * sum(y)

        def says(self, *values, part="sum-xy"):
            for value in values:
                self.answer(self.question, **{part: str(value)})
            return self

        def slips(self):
            return self.says(self.product_of_sums)

    return Learner


@pytest.fixture
def report(teacher, slopes):
    return lambda query="": teacher.api(f"/problem-sets/{slopes.pk}/insight{query}").json()


def counts(findings):
    return [(each["name"], each["students"], each["answered"], each["still_wrong"]) for each in findings]


def test_a_mistake_counts_each_student_once_among_those_who_answered(learner, report, teacher, course, slopes):
    ada, bo, cy, di = map(learner, ["ada", "bo", "cy", "di"])
    ada.slips().slips()
    bo.slips().says(bo.xy)
    cy.says(cy.xy).slips()  # once it is right, they are only playing
    di.says("((")
    (found,) = mistakes = report()["mistakes"]
    assert counts(mistakes) == [("added first and then multiplied", 2, 3, 1)]
    assert (found["mistake"], found["part"], found["share"]) == ("product-of-sums", "sum-xy", pytest.approx(2 / 3))
    assert (found["example"]["answer"], found["example"]["key"]) == (f"${ada.product_of_sums}$", f"${ada.xy}$")
    assert f"/learn/{passage_for('best-slope', 'product-of-sums').slug}/" in found["lesson"]
    for path in f"/courses/{course.pk}/insight/", f"/problem-sets/{slopes.pk}/insight/":
        assert "<strong>67%</strong> added first and then multiplied" in teacher.get(path).text


def test_only_the_work_of_real_students_on_real_questions_counts(learner, report, slopes):
    learner("ada").slips()
    learner("pretend", is_test=True).slips()
    learner("helper", "assistant").slips()
    Membership.objects.filter(pk=learner("gone").slips().member.pk).update(dropped_at=timezone.now())
    Question.objects.filter(pk=learner("voided").slips().question.pk).update(retired="voided")
    found = report()
    assert [each["answered"] for each in found["mistakes"]] == [1]
    assert (found["students"], found["scores"]["students"], found["questions"][0]["students"]) == (2, 1, 1)
    slopes.items.update(dropped=True)
    assert (report()["mistakes"], report()["questions"]) == ([], [])


def test_a_later_verdict_replaces_the_earlier_for_its_parts_only(learner, report):
    ada = learner("ada")
    ada.answer(ada.question, **{"sum-xy": str(ada.product_of_sums), "sum-xx": "0"})
    first = Verdict.objects.get()
    regraded = {"sum-xy": first.parts["sum-xy"] | {"verdict": "correct", "mistake": ""}}
    Verdict.objects.create(submission=Submission.objects.get(), key=first.key, parts=regraded)
    assert report()["mistakes"] == []
    assert report()["questions"][0]["first_try"] == 0.5


def test_unexplained_answers_are_grouped_by_their_relation_to_each_key(learner, report):
    for each in map(learner, ["ada", "bo", "cy"]):
        each.says(-each.xy)
    for each in map(learner, ["di", "ed"]):
        each.says(f"1/({each.xy})")
    learner("flo").says(0)
    assert counts(report()["unexplained"]) == [
        ("gave the key with its sign changed", 3, 6, 3),
        ("gave the reciprocal of the key", 2, 6, 2),
    ]


def test_only_answers_that_counted_are_read(learner, report, slopes):
    ProblemSet.objects.update(attempts=2)
    ada, bo, cy = map(learner, ["ada", "bo", "cy"])
    ada.says("1/2", "2/4", ada.xy).slips()
    bo.says(-1)
    ProblemSet.objects.update(due_at=timezone.now())
    bo.says(-2, bo.xy)
    cy.slips()
    found = report()
    assert [each["username"] for each in found["stuck"]] == ["ada"]
    assert (found["mistakes"], found["questions"][0]["first_try"]) == ([], 0)


def test_who_is_stuck(learner, report):
    learner("ada").says(-1, -2, -3, -4)
    learner("bo").says(-1, -1, -2, "((")
    cy, di, ed = map(learner, ["cy", "di", "ed"])
    cy.says(-1, -2, -3, cy.xy)
    for quitter in di.says(-1), ed:
        quitter.post(f"/questions/{quitter.question.pk}/give-up/")
    stuck = [(each["username"], *each["questions"]) for each in report()["stuck"]]
    assert [(name, snag["wrong_answers"], snag["gave_up"]) for name, snag in stuck] == [
        ("ada", 4, False),
        ("di", 1, True),
    ]


def test_mistakes_on_earlier_numbers_count_but_the_question_counts_once(learner, report, slopes):
    ProblemSet.objects.update(versions=2, attempts=1)
    ada = learner("ada").slips()
    assert [each["username"] for each in report()["stuck"]] == ["ada"]
    again = Question.objects.get(pk=retry(Question.objects.get(pk=ada.question.pk)))
    ada.answer(again, **{id: part["key"] for id, part in again.keys.get().parts.items()})
    found = report()
    assert counts(found["mistakes"]) == [("added first and then multiplied", 1, 1, 0)]
    assert (found["stuck"], found["questions"][0]["students"], found["questions"][0]["mean"]) == ([], 1, 1)


def test_where_the_last_answer_counts_a_right_one_can_be_spoilt(learner, report):
    ProblemSet.objects.update(counts="last")
    ada = learner("ada")
    ada.says(ada.xy).slips()
    assert counts(report()["mistakes"]) == [("added first and then multiplied", 1, 1, 1)]


def test_every_family_and_kind_of_answer_can_be_reported(person, teacher, course, assign):
    everything = assign(*(ItemSpec(family, justification="Why?") for family in catalogue()))
    for name in "ada", "bo":
        student = person(name, course)
        for question in issue(everything, student.user.pk, "graded"):
            keys = question.keys.get().parts
            wrong = {id: key["mistakes"][0]["answer"] if key["mistakes"] else "0" for id, key in keys.items()}
            student.answer(question, **(wrong if name == "ada" else dict.fromkeys(keys, "0")))
    found = teacher.api(f"/courses/{course.pk}/insight").json()
    assert {each["family"] for each in found["mistakes"]} == set(catalogue())
    assert found["pending"] == 2
    assert teacher.get(f"/problem-sets/{everything.pk}/insight/").status_code == 200


def test_a_section_is_reported_by_itself(learner, report, teacher, slopes):
    learner("ada", section="<A> & 1").slips()
    bo = learner("bo", section="B")
    bo.says(bo.xy)
    assert [(each["name"], each["scores"]["mean"]) for each in report()["by_section"]] == [("<A> & 1", 0), ("B", 0.25)]
    assert (report("?section=B")["mistakes"], report("?section=B")["students"]) == ([], 1)
    page = teacher.get(f"/problem-sets/{slopes.pk}/insight/", {"section": "<A> & 1"}).text
    assert "<strong>100%</strong>" in page
    assert "<A>" not in page
    assert "No student is in a section “C”" in report("?section=C")["detail"]


def test_the_statistics_match_an_independent_calculation(person, teacher, course, assign):
    wanted = [
        ItemSpec("best-slope", Decimal(4)),
        ItemSpec("best-constant", Decimal(1)),
        ItemSpec("best-slope", Decimal(3)),
    ]
    sets, weights = [assign(*wanted[:2]), assign(wanted[2])], np.array([4, 1, 3])
    draw, final, first, parts = random.Random(3), np.zeros((9, 3)), np.zeros(3), np.zeros(3)
    for row in range(9):
        student, ability = person(f"s{row}", course), draw.uniform(0.1, 1)
        for column, question in enumerate(q for each in sets for q in issue(each, student.user.pk, "graded")):
            keys = {id: part["key"] for id, part in question.keys.get().parts.items()}
            known, learnt = ({id for id in keys if draw.random() < chance} for chance in (ability, 0.3))
            student.answer(question, **{id: keys[id] if id in known else "-987654" for id in keys})
            if learnt - known:
                student.answer(question, **{id: keys[id] for id in learnt - known})
            final[row, column] = len(known | learnt) / len(keys)
            first[column] += len(known)
            parts[column] += len(keys)
    person("idle", course)

    found = teacher.api(f"/courses/{course.pk}/insight").json()
    totals = (final @ weights / weights.sum()).round(9)
    assert (found["students"], found["scores"]["students"]) == (10, 9)
    assert found["scores"]["mean"] == pytest.approx(totals.mean())
    assert found["scores"]["quartiles"] == pytest.approx(np.percentile(totals, [25, 50, 75]).tolist())
    assert found["scores"]["bins"] == np.histogram((100 * totals).round(6), range(0, 101, 10))[0].tolist()
    assert found["by_problem_set"][0]["scores"]["mean"] == pytest.approx((final[:, :2] @ weights[:2]).mean() / 5)
    for column, question in enumerate(found["questions"]):
        rest = np.delete(final, column, axis=1).sum(axis=1)
        assert question["difficulty"] == pytest.approx(1 - final[:, column].mean())
        assert question["first_try"] == pytest.approx(first[column] / parts[column])
        varies = final[:, column].std() > 0
        assert question["discrimination"] == (
            pytest.approx(np.corrcoef(final[:, column], rest)[0, 1]) if varies else None
        )
    for topic, levels in zip(found["topics"], [final[:, ::2].mean(axis=1), final[:, 1]], strict=True):
        bands = Counter(np.digitize(levels, [0.5, 0.8]).tolist())
        assert [topic["weak"], topic["developing"], topic["secure"]] == [bands[0], bands[1], bands[2]]
        assert topic["mean"] == pytest.approx(levels.mean())


def test_the_queries_do_not_grow_with_the_class(learner, teacher, course, slopes):
    def queries(*names):
        for name in names:
            each = learner(name, section=name).slips()
            each.says(-each.xy, 0)
        with CaptureQueriesContext(connection) as made:
            for path in f"/courses/{course.pk}/insight", f"/problem-sets/{slopes.pk}/insight":
                assert teacher.get(f"{path}/").status_code == teacher.api(path).status_code == 200
        return len(made)

    queries("z")  # a token's first use is recorded
    assert queries("a", "b") == queries("c", "d", "e", "f", "g")


def test_summaries_follow_every_change_as_if_made_afresh(learner, teacher, course, slopes, assign):
    drawn = assign(ItemSpec("best-slope"), ItemSpec("best-constant"), draw=1)
    ada, bo, cy, di, twin = (learner(name).slips() for name in ("ada", "bo", "cy", "di", "twin"))
    (untouched,) = issue(drawn, ada.user.pk, "graded")
    drawn.assignments.update(has_begun=True)
    by, item = teacher.user, slopes.items.get()

    def regrade():
        made = regrading.preview(by, slopes.pk, "Why", item.pk, corrections={"sum-xy": {"key": "sum(x_i) sum(y_i)"}})
        regrading.apply(by, made.pk, may_lower=True)
        sweep()

    changes = [
        lambda: bo.says(-1, -2),
        lambda: cy.post(f"/questions/{cy.question.pk}/give-up/"),
        lambda: overrides.override(by, ada.question.pk, Decimal(1), "Why"),
        lambda: overrides.void(by, cy.question.pk, "Why"),
        lambda: overrides.drop(by, untouched.item_id, "Why"),
        lambda: overrides.drop(by, untouched.item_id, "Why", dropped=False),
        lambda: teacher.api(f"/problem-sets/{slopes.pk}", {"attempts": 1}, method="PATCH"),
        lambda: merge_members(by, course.pk, di.member.pk, twin.member.pk, {slopes.pk: twin.member.pk}),
        regrade,
        lambda: erase_account(bo.user),
    ]
    before = course_report(by, course.pk)
    for number, change in enumerate(changes):
        change()
        kept = course_report(by, course.pk)
        Summary.objects.all().delete()
        CachedScore.objects.update(changed_at=timezone.now())
        assert kept == course_report(by, course.pk) != before, number
        before = kept


def test_the_sweep_summarises_work_once_it_has_settled(learner):
    learner("ada").slips()
    sweep()
    assert not Summary.objects.exists()
    CachedScore.objects.update(changed_at=timezone.now() - SETTLED)
    sweep()
    assert (Summary.objects.count(), CachedScore.objects.get().changed_at, SummaryJob.objects.count()) == (1, None, 0)


def test_an_answer_that_arrives_while_a_summary_is_made_is_in_it(learner, report, monkeypatch):
    ada = learner("ada").says(-1)

    def interrupted(places):
        monkeypatch.setattr(summaries, "efforts", efforts)
        found = efforts(places)
        ada.slips()
        return found

    monkeypatch.setattr(summaries, "efforts", interrupted)
    summaries.refresh([ada.question.assignment_id])
    assert CachedScore.objects.get().changed_at is None
    assert counts(report()["mistakes"]) == [("added first and then multiplied", 1, 1, 1)]


def test_a_page_has_the_head_of_each_list_and_says_how_long_it_is(learner, teacher, slopes):
    for each in map(learner, ["ada", "bo"]):
        each.says(-each.xy, 2 * each.xy, 0)
    whole, brief = (problem_set_report(teacher.user, slopes.pk, "", each) for each in (Limits(), Limits(2, 1)))
    assert (brief.unexplained, brief.stuck) == (whole.unexplained[:2], whole.stuck[:1])
    assert brief.in_all == whole.in_all == {"mistakes": len(whole.mistakes), "unexplained": 3, "stuck": 2}


def test_a_course_without_work_has_an_empty_report(teacher, course):
    assert "There are no scores yet." in teacher.get(f"/courses/{course.pk}/insight/").text
    assert teacher.api(f"/courses/{course.pk}/insight").json()["scores"]["mean"] is None


def test_a_follow_up_keeps_a_corrected_key(teacher, course, student, slopes):
    slopes.items.update(corrections={"sum-xy": {"key": "sum(x_i)"}})
    id = teacher.api(f"/courses/{course.pk}/insight/follow-up", {"items": [slopes.items.get().pk]}).json()["id"]
    publish(teacher.user, id)
    (question,) = issue(ProblemSet.objects.get(pk=id), student.user.pk, "graded")
    total = sum(map(Fraction, question.dataset.series["x"]))
    assert student.answer(question, **{"sum-xy": str(total)})["parts"]["sum-xy"]["verdict"] == "correct"


def test_a_follow_up_is_a_draft_practice_set_of_the_same_questions(teacher, course, assign):
    source = assign(ItemSpec("best-slope", level=3, options={"readings": "5"}), ItemSpec("best-constant"), attempts=1)
    first, second = source.items.values_list("pk", flat=True)
    reply = teacher.post(f"/courses/{course.pk}/insight/follow-up/", {"item": [second, first, second]})
    made = course.problem_sets.last()
    assert reply["Location"] == f"/problem-sets/{made.pk}/edit/"
    assert (made.title, made.kind, made.published_at) == ("Follow-up: Best constant, Best slope", "practice", None)
    assert list(made.items.values_list("family", "level", "options"))[1:] == [("best-slope", 3, {"readings": "5"})]

    other = create_course(teacher.user, "Other", "UTC")
    assert teacher.api(f"/courses/{other.pk}/insight/follow-up", {"items": [first]}).status_code == 422
    assert teacher.post(f"/courses/{course.pk}/insight/follow-up/", {"item": "x"}).status_code == 422
    assert teacher.api(f"/courses/{course.pk}/insight/follow-up", {"items": [first]}).json()["id"] > made.pk
