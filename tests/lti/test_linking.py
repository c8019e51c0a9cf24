"""Deep Linking, links that were made without it, and copied courses."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from lossquiz.assessment.building import services
from lossquiz.assessment.problemsets.models import ProblemSet, Question
from tests.lti.conftest import TOOL, Tab, course_of, text_of
from tests.lti.mock_lms import AGS, CLAIM, INSTRUCTOR, VOCABULARY


def test_facts_11_12_the_reply_has_points_and_dates(lms):
    opens, due = timezone.now() - timedelta(days=1), timezone.now() + timedelta(days=1)
    item = lms.assign(Decimal("7.5"), opens_at=opens, due_at=due).item
    assert (item["type"], item["title"], item["url"]) == ("ltiResourceLink", "Slopes", f"{TOOL}/lti/launch")
    assert (item["lineItem"]["label"], item["lineItem"]["scoreMaximum"]) == ("Slopes", 7.5)
    assert item["available"] == {"startDateTime": opens.isoformat()}
    assert item["submission"] == {"endDateTime": due.isoformat()}
    assert lms.open("ada", item=item).path == f"/problem-sets/{lms.set.pk}/"
    assert "lineItem" not in lms.pick(lms.set.pk, accept_lineitem="false")[0]


def test_fact_12_several_choices_only_where_the_lms_takes_them(lms):
    both = [lms.assign().set.pk, "through-the-origin"]
    tab = Tab(lms.launch(lms.picker_claims(accept_multiple="false")))
    assert 'type="radio" name="choice"' in tab.landing.text
    assert "only one choice" in tab.post("/lms/choose/", {"choice": both}).text
    assert "no longer here" in tab.post("/lms/choose/", {"choice": "/accounts/me/"}).text
    assert "Choose something" in tab.post("/lms/choose/").text
    assert len(lms.pick(*both, accept_multiple="true")) == 2
    assert ProblemSet.objects.exclude(published_at=None).count() == 2
    assert lms.pick(form={"cancel": "", "choice": both}) == []


def test_the_return_form_is_escaped_and_may_leave_the_site(lms):
    tab = Tab(lms.launch(lms.picker_claims(deep_link_return_url=f'{lms.url}/return?a="><b>')))
    page = tab.post("/lms/choose/", {"cancel": ""})
    assert "<b>" not in page.text
    assert "form-action" not in page["Content-Security-Policy"]


def test_lessons_decks_and_practice_sets_are_linked_without_a_column(lms):
    assert "lineItem" not in lms.assign(kind="practice").item
    offered = Tab(lms.launch(lms.picker_claims())).landing.context["pages"]
    for titles in offered["Lessons"], offered["Flashcards"]:
        path, title = next(iter(titles.items()))
        (item,) = lms.pick(path)
        tab = lms.open("ada", item=item)
        assert (item["title"], "lineItem" in item) == (title, False)
        assert (tab.path, tab.landing.status_code) == (path, 200)
    assert lms.open("ada", item={"custom": {"lossquiz": "//other.test/"}}).path == f"/courses/{lms.course.pk}/"


def test_an_assistant_links_only_what_is_there(lms):
    roles = [INSTRUCTOR, f"{VOCABULARY}membership/Instructor#TeachingAssistant"]
    lms.assign()
    tab = Tab(lms.launch(lms.picker_claims("helper") | {f"{CLAIM}roles": roles}))
    assert 'name="JWT"' in tab.post("/lms/choose/", {"choice": lms.set.pk}).text
    assert tab.post("/lms/choose/", {"choice": "through-the-origin"}).status_code == 403


def test_a_link_with_nothing_chosen_lets_an_instructor_choose(lms):
    student, tab = lms.open("ada"), lms.open("teacher", INSTRUCTOR)
    assert (student.get("/lms/choose/").status_code, tab.path) == (403, "/lms/choose/")
    tab.post("/lms/choose/", {"choice": "through-the-origin"})
    assert "not published" in lms.open("ada").landing.text
    draft = ProblemSet.objects.get()
    tab.post("/lms/choose/", {"choice": draft.pk, "publish": "on"})
    assert lms.open("ada").path == f"/problem-sets/{draft.pk}/"


def test_a_set_that_is_not_open_or_is_deleted_is_explained(lms):
    lms.assign(opens_at=timezone.now() + timedelta(days=1))
    assert "“Slopes” opens" in lms.open("ada", item=lms.item).landing.text
    services.delete_problem_set(lms.teacher, lms.set.pk)
    assert "not yet chosen" in lms.open("ada", item=lms.item).landing.text
    assert lms.open("teacher", INSTRUCTOR, item=lms.item).path == "/lms/choose/"


def test_fact_10_a_copied_course_gets_its_own_copy_and_no_work(lms):
    lms.assign().answer("ada", 4)
    lms.item["custom"]["context_history"] = "$Context.id.history"
    lms.open("bob", context="next", item=lms.item, link="another")
    lms.answer("ada", 1, context="next")
    copy = course_of("next").problem_sets.get()
    assert (copy.title, copy.points, copy.secret == lms.set.secret) == ("Slopes", 8, False)
    assert (lms.cell("ada"), lms.cell("ada", "next.week-1")) == ((8, 8), (2, 8))

    ProblemSet.objects.filter(pk=copy.pk).update(title="Better slopes")
    lms.item["custom"]["context_history"] = "next,maths"
    lms.open("teacher", INSTRUCTOR, context="third", item=lms.item)
    assert course_of("third").problem_sets.get().title == "Better slopes"
    assert not Question.objects.filter(item__problem_set__course=course_of("third")).exists()


@pytest.mark.parametrize("policy", [{"kind": "exam", "minutes": 30}, {}], ids=["exam", "past due"])
def test_a_copy_that_needs_new_dates_stays_a_draft(lms, later, policy):
    lms.assign(due_at=timezone.now() + timedelta(days=400 if policy else 1), **policy)
    later(days=180)
    assert "not published" in lms.open("bob", context="next", item=lms.item).landing.text
    assert "Check its dates" in lms.open("teacher", INSTRUCTOR, context="next", item=lms.item).landing.text
    assert lms.cell("bob", "next.week-1") is None


def test_facts_13_15_no_column_no_score_until_the_instructor_adds_one(lms):
    lms.assign(Decimal("7.5")).item.pop("lineItem")
    lms.answer("ada", 2)
    assert lms.cell("ada") is None
    assert not lms.calls["columns"]
    tab = lms.open("teacher", INSTRUCTOR, item=lms.item)
    assert "no gradebook column" in tab.landing.text
    lms.fault = lambda request: (500, "Oops", {})
    assert "answered 500" in tab.post(tab.path, {"column": ""}, follow=True).text
    lms.fault = lambda request: None
    tab.post(tab.path, {"column": ""})
    lms.open("ada", item=lms.item)
    assert lms.cell("ada", "made.week-1") == (375, 750)
    assert "has a column" in text_of(tab.post(tab.path, {"column": ""}, follow=True))

    lms.open("ada", item=lms.item, **{AGS: {"lineitem": f"{lms.url}/columns/own?type=1"}})
    assert lms.platform.links.get(lms_id="week-1").column_url.endswith("/columns/own?type=1")
