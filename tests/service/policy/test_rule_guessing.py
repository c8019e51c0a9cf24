"""The manual's rule: marks come from the data."""

import pytest

from lossquiz.assessment.problemsets.sampling import draw
from tests.service.policy.conftest import Asked, ok
from tests.service.policy.rules import DUE, LATE, NEXT_WEEK, slip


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


def test_a_merge_shows_the_follow_through_that_its_terms_bring(sheet, teacher, course, student, person, clock):
    double, homework = person("double", course), sheet()
    (asked,) = homework.questions(student)
    for text in "1001", "1002", "1003":
        asked.answer({"sum-xy": text})
    wrong, follows = slip(asked)
    asked.answer({"sum-xy": wrong, "sum-xx": asked.right["sum-xx"], "slope": follows})
    homework.grant(double, extra_attempts=1)
    path = f"/courses/{course.pk}/members/{student.member.pk}/merge/{double.member.pk}"
    (line,) = teacher.api(path).json()["problem_sets"]
    teacher.api(path, {})
    clock.work()
    assert (line["kept"]["before"]["points"], line["kept"]["after"]["points"], homework.points(student)) == (2, 4, 4)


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
