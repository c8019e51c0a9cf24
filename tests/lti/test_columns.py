"""One writer for each column of the LMS's gradebook, through reinstalls and changes of total."""

from datetime import timedelta
from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps
from django.db import IntegrityError
from django.utils import timezone

from lossquiz.assessment.building.services import ItemSpec, update_problem_set
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.courses.models import Course
from lossquiz.lti import contexts
from lossquiz.lti.models import Choice, Link, Score
from tests.lti.conftest import School, Tab, deliver, text_of
from tests.lti.mock_lms import AGS, CLAIM, INSTRUCTOR, LEARNER, LOSE_REPLY, SCORE

upgrade = import_module("lossquiz.lti.migrations.0003_follow_earlier_links")


def reinstall(lms):
    lms.reinstall()
    lms.platform.deployments.create(lms_id=lms.deployment, is_approved=True)


def set_total(lms, points):
    update_problem_set(lms.teacher, lms.set.pk, {lms.set.items.get().pk: ItemSpec("best-slope", Decimal(points))})


def links_page(lms, **launch):
    return text_of(lms.open("teacher", INSTRUCTOR, **{"item": lms.item} | launch).landing)


def test_a_course_is_recognised_after_a_reinstall(lms, later):
    question = lms.assign(due_at=timezone.now() + timedelta(hours=1)).answer("ada", 4)
    deliver()
    reinstall(lms)
    assert lms.pick(lms.set.pk)[0]["custom"] == lms.item["custom"]
    assert f"/questions/{question.pk}/" in lms.open("ada", item=lms.item).landing.text
    lms.answer("bob", 1)
    later(hours=2)
    assert (lms.cell("ada"), lms.cell("bob"), len(lms.scores)) == ((8, 8), (2, 8), 2)
    assert (Course.objects.count(), ProblemSet.objects.count()) == (1, 1)


def test_the_lms_says_which_school_a_course_is_at_whatever_its_host(lms):
    def course_at(school, host):
        claims = {f"{CLAIM}tool_platform": {"guid": school}, AGS: {"lineitems": f"https://{host}/columns"}}
        path = lms.open("ada", **claims).path
        reinstall(lms)
        return path

    assert course_at("north", "one.test") == course_at("north", "alias.test") != course_at("south", "one.test")


def test_a_second_set_is_kept_out_of_a_column_until_its_instructor_takes_it_over(lms, later):
    """The LMS is registered again, and its column's address differs only in the registration that it names."""
    question = lms.assign().answer("ada", 4)
    deliver()
    later(seconds=2)
    with School(client_id="again") as again:
        again.register()
        again.assign(20)
        column = {AGS: {"lineitem": f"{lms.url}/columns/maths.week-1?type=1&type_id=2"}}
        again.answer("ada", 1, **column)
        assert (lms.cell("ada"), lms.calls["columns"]) == ((8, 8), 1)
        tab = again.open("teacher", INSTRUCTOR, item=again.item, **column)
        assert "already takes the scores of another problem set" in tab.landing.text
        assert "Another set has its column" in tab.get(f"/courses/{again.course.pk}/lms/").text
        assert "Scores in the LMS" in tab.post(tab.path, {"take_over": ""}, follow=True).text
        again.platform.site.delete()
    assert "already takes" not in links_page(lms)  # the column is free again
    assert (lms.cell("ada"), question.submissions.count()) == ((8, 8), 1)


def test_a_column_that_is_taken_over_gets_only_the_new_sets_scores(lms, later):
    lms.assign().answer("ada", 4)
    deliver()
    later(seconds=2)
    first, column = lms.item, {"link": "other", AGS: {"lineitem": f"{lms.url}/columns/maths.week-1?type=1"}}
    lms.assign().answer("bob", 1, **column)
    assert lms.cell("bob") is None
    tab = lms.open("teacher", INSTRUCTOR, item=lms.item, **column)
    tab.post(tab.path, {"take_over": ""})
    lms.answer("bob", 4, item=first)
    assert (lms.cell("ada"), lms.cell("bob")) == ((8, 8), (2, 8))
    with pytest.raises(IntegrityError):
        Link.objects.filter(lms_id="week-1").update(column_key=Link.objects.get(lms_id="other").column_key)


def test_a_duplicated_activity_opens_the_same_set_and_fills_its_own_column(lms):
    lms.assign().answer("ada", 4)
    lms.open("teacher", INSTRUCTOR, item=lms.item, link="copy")
    assert (lms.cell("ada"), lms.cell("ada", "maths.copy"), ProblemSet.objects.count()) == ((8, 8), (8, 8), 1)


@pytest.mark.parametrize("is_answered_again", [False, True])
def test_the_upgrade_settles_a_column_that_a_reinstall_gave_to_two_sets(lms, later, monkeypatch, is_answered_again):
    lms.assign(Decimal("7.5")).answer("ada", 4)
    deliver()
    later(seconds=2)
    reinstall(lms)
    with monkeypatch.context() as as_it_was:
        as_it_was.setattr(contexts, "_is_at_another_school", lambda *_: True)
        Link.objects.update(column_key=None)
        lms.open("ada", item=lms.item)
        if is_answered_again:
            lms.answer("bob", 2)
        deliver()
    old, new = Link.objects.filter(lms_id="week-1").order_by("pk")
    lms.gradebook["maths.week-1", "ada"] = 0, 750
    old.scores.update(points=750, out_of=750)
    new.scores.filter(person__sub="ada").update(points=0, out_of=750, is_confirmed=True, stamped_at=timezone.now())
    Link.objects.update(column_key=None, total=None), Choice.objects.update(total=None)
    ProblemSet.objects.update(is_linked=False)

    for step in upgrade.Migration.operations:
        step.code(apps, None)
    later(seconds=2)
    kept = new if is_answered_again else old
    assert list(Link.objects.exclude(column_key=None).values_list("pk", "total")) == [(kept.pk, 7.5)]
    assert not ProblemSet.objects.filter(is_linked=False).exists()
    assert Score.objects.filter(link=old).values_list("points", "out_of").get() == (7.5, 7.5)
    assert lms.open("ada", item=lms.item).path == f"/problem-sets/{kept.problem_set_id}/"
    assert is_answered_again or lms.cell("ada") == (750, 750)
    lms.answer("cleo", 1)
    assert lms.cell("cleo") == (187.5, 750)


def test_the_maximum_follows_the_total_and_the_page_counts_in_points(lms, later):
    lms.assign().answer("ada", 1)
    deliver()
    later(seconds=2)
    set_total(lms, "52.5")
    deliver()
    assert (lms.maximums["maths.week-1"], lms.in_points["maths.week-1", "ada"]) == (52.5, 13.125)
    assert "of 52.5" in links_page(lms)


def test_a_total_that_changed_before_the_link_was_first_opened_is_followed(lms):
    set_total(lms.assign(), 12)
    Tab(lms.launch(lms.claims("ada", LEARNER, item=lms.item)))
    deliver()
    assert lms.maximums["maths.week-1"] == 12


def test_a_maximum_that_was_set_in_the_lms_stays(lms):
    lms.assign().answer("ada", 2)
    lms.maximums["maths.week-1"] = 100
    set_total(lms, 20)
    assert (lms.cell("ada"), lms.in_points["maths.week-1", "ada"]) == ((10, 20), 50)
    assert "out of 100 in the LMS" in links_page(lms)


@pytest.mark.parametrize("fault", ["no permission", "lost reply"])
def test_scores_arrive_while_the_maximum_cannot_change_and_again_once_it_has(lms, later, fault):
    lms.assign().answer("ada", 4)
    scopes = lms.scopes
    if fault == "no permission":
        lms.scopes = [SCORE]
    else:
        lms.fault = lambda request: LOSE_REPLY if "label" in request.body else None
    set_total(lms, 20)
    assert lms.cell("ada") == (20, 20)
    assert "maximum could not be changed" in links_page(lms)
    lms.scopes, lms.fault = scopes, lambda request: None
    later(minutes=2)
    deliver()
    assert lms.in_points["maths.week-1", "ada"] == 20
    assert "could not be changed" not in links_page(lms)


def test_with_the_grade_service_off_the_page_names_it(lms):
    assert "Assignment and Grade Services" in links_page(lms.assign(), **{AGS: {}})
