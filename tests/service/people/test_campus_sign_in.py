"""Signing in through a real OpenID Connect provider."""

import pytest
import requests
from authlib.integrations.django_client import DjangoOAuth2App
from django.conf import settings
from django.test import Client

from lossquiz.accounts import second_factor
from lossquiz.accounts.models import Identity, SignInRules, User
from lossquiz.accounts.passwords import reset_link
from lossquiz.courses.services import create_course
from lossquiz.rosters.links import link_for
from tests.support.campus import Campus
from tests.support.codes import code_of
from tests.support.servers import free_port

MIA = {"sub": "u-1", "name": "Mia Chen", "email": "Mia@uni.test", "email_verified": "yes"}
ROSTER = "name,email\nM. Chen,mia@uni.test\n"


@pytest.fixture(scope="module")
def provider(tmp_path_factory):
    with Campus(settings.PUBLIC_URL, tmp_path_factory.mktemp("campus")) as campus:
        yield campus


@pytest.fixture
def campus(provider, db):
    SignInRules.objects.create(pk=1, **provider.rules)
    return provider


def arrive(campus, claims=MIA, query="", browser=None, at_provider=None):
    browser = browser or Client()
    back = campus.answer(browser.get(f"/accounts/sso/{query}")["Location"], at_provider, **claims)
    browser.page = browser.get(back, follow=True)
    return browser


def who(browser):
    page = browser.get("/accounts/me/")
    return page.context["user"] if page.status_code == 200 else None


def courses_of(user):
    return sorted(user.memberships.values_list("course__title", flat=True))


@pytest.mark.parametrize("sub", ["u-1", "terse-1"])
def test_a_verified_address_takes_its_place_on_every_roster(campus, upload, person, teacher, course, rival, sub):
    upload(ROSTER)
    upload(ROSTER, who=rival, course=rival.course)
    invitation = link_for(course.memberships.get(role="student"), teacher.user)
    mia = who(arrive(campus, MIA | {"sub": sub}))
    assert (mia.name, courses_of(mia), User.objects.count()) == ("Mia Chen", ["Other", "Risk"], 3)
    assert Client().get(invitation).status_code == 404
    later = person("later", can_teach=True)
    (line,) = upload(ROSTER, who=later, course=create_course(later.user, "Later", "UTC")).json()["people"]
    assert line["outcome"] == "known from the campus sign-in"
    assert courses_of(mia) == ["Later", "Other", "Risk"]


@pytest.mark.parametrize("said", [{"email_verified": "no"}, {"email_verified": "false"}, {"email_verified": ""}])
def test_an_unverified_address_takes_nothing(campus, upload, teacher, course, said):
    upload(ROSTER)
    made = User.objects.create_superuser("made", "x", name="Made", email="mia@uni.test")
    stranger = who(arrive(campus, MIA | said))
    assert (courses_of(stranger), stranger.is_admin, stranger.email) == ([], False, "")
    assert who(arrive(campus, MIA | {"sub": "u-2"})) == made


def test_a_trusted_domain_counts_only_where_the_provider_says_nothing(campus, upload, teacher, course):
    SignInRules.objects.update(trusted_domains="uni.test")
    upload(ROSTER)
    assert courses_of(who(arrive(campus, MIA | {"email_verified": "no"}))) == []
    assert courses_of(who(arrive(campus, MIA | {"sub": "u-2", "email_verified": ""}))) == ["Risk"]


def test_an_account_in_use_is_connected_only_by_its_password(campus, person, course):
    mia = person("mia", course, email="mia@uni.test").with_password()
    browser = arrive(campus)
    assert "An account here has your address" in browser.page.text
    browser.post("/accounts/connect/", {"username": "mia", "password": "a wrong guess"})
    assert (who(browser), Identity.objects.count()) == (None, 0)
    browser.post("/accounts/connect/", {"username": "mia", "password": mia.password})
    assert who(browser) == who(arrive(campus, MIA | {"email": "renamed@uni.test"})) == mia.user


def test_a_password_alone_connects_nobody_to_an_account_with_a_second_factor(campus, teacher):
    key = "ABCDEFGH" * 4
    recovery, *_ = second_factor.set_up(teacher.with_password().user, key, code_of(key))
    browser, form = arrive(campus, query="?connect"), {"username": "teacher", "password": teacher.password}
    for code, cause in ("", "give its code too"), ("guess", "code is not right"):
        assert cause in browser.post("/accounts/connect/", form | {"code": code}).text
    assert (who(browser), Identity.objects.count()) == (None, 0)
    browser.post("/accounts/connect/", form | {"code": recovery})
    assert who(browser) == Identity.objects.get().user == teacher.user
    assert who(arrive(campus)) is None


def test_details_of_somebody_else_than_the_tokens_subject_are_refused(campus, monkeypatch):
    monkeypatch.setattr(DjangoOAuth2App, "userinfo", lambda *_, **__: MIA)
    assert "somebody else" in arrive(campus, MIA | {"sub": "terse-1"}).page.text
    assert not User.objects.exists()


def test_somebody_who_typed_a_students_address_does_not_get_their_place(campus, upload, person, teacher, course):
    squatter = person("squatter", email="mia@uni.test").with_password()
    upload(ROSTER)
    browser = arrive(campus)
    browser.post("/accounts/connect/", {"new": ""})
    assert (courses_of(who(browser)), courses_of(squatter.user)) == (["Risk"], [])


def test_an_account_under_another_address_is_connected_from_its_page(campus, person, course):
    mia = person("mia", course, email="mia@home.test").with_password()
    assert who(arrive(campus)) != mia.user
    arrive(campus, query="?connect", browser=mia.browser)
    mia.post("/accounts/connect/", {"username": "mia", "password": mia.password})
    assert who(arrive(campus)) == mia.user
    other = arrive(campus, MIA | {"sub": "u-2"}, "?connect")
    assert "somebody else" in other.post("/accounts/connect/", {"username": "mia", "password": mia.password}).text
    new = dict.fromkeys(["new_password1", "new_password2"], "taken back again")
    mia.post("/accounts/password_change/", {"old_password": mia.password, **new})
    assert not mia.user.identities.exists()


def test_an_invitation_or_a_join_link_works_without_passwords(campus, upload, teacher, course):
    SignInRules.objects.update(allows_passwords=False)
    upload("name,email\nMia,mia@home.test\n")
    invitation = link_for(course.memberships.get(role="student"), teacher.user)
    page = Client().get(invitation).text
    assert "Sign in with Campus ID" in page
    assert 'type="password"' not in page
    assert courses_of(who(arrive(campus, query=f"?invitation={invitation.split('/')[-2]}"))) == ["Risk"]
    join = f"/join/{course.join_code}/"
    ben = arrive(campus, {"sub": "u-3"}, f"?next={join}")
    assert ben.page.request["PATH_INFO"] == join
    ben.post(join)
    assert courses_of(who(ben)) == ["Risk"]


def test_with_passwords_off_no_page_takes_one(campus, upload, teacher, course):
    teacher.with_password()
    upload(ROSTER)
    invitation = link_for(course.memberships.get(role="student"), teacher.user)
    SignInRules.objects.update(allows_passwords=False)
    known = {"username": "teacher", "password": teacher.password}
    new = dict.fromkeys(["password1", "password2", "new_password1", "new_password2"], "a fresh password")
    new |= {"username": "new", "name": "New", "email": "mia@uni.test"}
    pages = {"/accounts/login/": known, f"{invitation}?existing": known, invitation: new}
    pages |= {f"/join/{course.join_code}/": new, "/accounts/password_reset/": new, reset_link(teacher.user): new}
    for address, form in pages.items():
        browser = Client()
        assert "Sign in with Campus ID" in browser.post(address, form, follow=True).text, address
        assert who(browser) is None


def test_an_answer_works_once_and_only_in_the_browser_that_asked(campus):
    browser, thief = Client(), Client()
    back = campus.answer(browser.get("/accounts/sso/?next=//elsewhere.test/")["Location"], **MIA)
    assert "another browser" in thief.get(back).text
    assert browser.get(back)["Location"] == "/"
    assert (browser.get(back).status_code, who(thief)) == (400, None)
    refused = thief.get("/accounts/sso/callback/?error=Phone+us&error_description=Phone+us")
    assert (refused.status_code, "Phone" in refused.text.split("<main")[1]) == (400, False)


def test_after_signing_out_the_next_person_is_asked_who_they_are(campus):
    at_provider = requests.Session()
    browser = arrive(campus, at_provider=at_provider)
    assert who(arrive(campus, {}, at_provider=at_provider)).name == "Mia Chen"
    browser.post("/accounts/logout/")
    assert who(arrive(campus, {"sub": "u-2", "name": "Ben"}, "", browser, at_provider)).name == "Ben"


def test_a_blocked_account_stays_out(campus):
    User.objects.filter(pk=who(arrive(campus)).pk).update(is_active=False)
    browser = arrive(campus)
    assert ("blocked" in browser.page.text, who(browser)) == (True, None)


def test_an_instructor_gains_no_hold_on_a_campus_account(campus, upload, teacher, course, student):
    mia = who(arrive(campus))
    upload(ROSTER)
    place = mia.memberships.get()
    people = f"/courses/{course.pk}/people"
    assert (
        "must come from an administrator"
        in teacher.post(f"{people}/{place.pk}/", {"action": "reset"}, follow=True).text
    )
    merged = teacher.api(f"/courses/{course.pk}/members/{student.member.pk}/merge/{place.pk}", {})
    assert merged.status_code == 200, merged.text
    assert who(arrive(campus)) == mia


def test_an_administrator_sets_it_up_and_cannot_lock_themselves_out(provider, person):
    admin, page = person("root", is_admin=True).with_password(), "/accounts/signing-in/"
    form = provider.rules | {"allows_passwords": "on"}
    assert Client().get("/accounts/sso/").status_code == 404
    for issuer, cause in [
        ("http://login.uni.test", "must start with https"),
        ("login", "valid URL"),
        (f"http://127.0.0.1:{free_port()}", "could not be reached"),
        (f"{provider.issuer}/nothing", "did not answer as an OpenID Connect provider"),
    ]:
        assert cause in admin.post(page, form | {"issuer": issuer}).text
    assert admin.post(page, form | {"client_secret": "mistyped"}).status_code == 302
    assert "client id and secret" in arrive(provider).page.text
    admin.post(page, form)
    assert "shared" not in admin.get(page).text
    without = provider.rules | {"client_secret": ""}
    assert "locked out" in admin.post(page, without).text
    arrive(provider, query="?connect", browser=admin.browser)
    admin.post("/accounts/connect/", {"username": "root", "password": admin.password})
    assert admin.post(page, without).status_code == 302
    assert "locked out" in admin.post(page, without | {"issuer": ""}).text
    assert who(arrive(provider)) == admin.user
