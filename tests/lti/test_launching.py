import json
import re
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client

from lossquiz.accounts.models import User
from lossquiz.courses.models import Course
from lossquiz.lti import id_tokens, outbound, platforms
from lossquiz.lti.models import Platform, Visit
from tests.lti.conftest import TOOL, School, Tab, text_of
from tests.lti.mock_lms import AGS, CLAIM, DL, INSTRUCTOR, LEARNER, NRPS, VOCABULARY, private_key

ASSISTANT = f"{VOCABULARY}membership/Instructor#TeachingAssistant"
BAD_CLAIMS = {
    "no version": ({f"{CLAIM}version": ...}, "no version"),
    "old version": ({f"{CLAIM}version": "1.1.0"}, "bad version"),
    "no type": ({f"{CLAIM}message_type": ...}, "no message_type"),
    "unknown type": ({f"{CLAIM}message_type": "LtiStartProctoring"}, "bad message_type"),
    "no roles": ({f"{CLAIM}roles": ...}, "no roles"),
    "roles as text": ({f"{CLAIM}roles": INSTRUCTOR}, "bad roles"),
    "no deployment": ({f"{CLAIM}deployment_id": ...}, "no deployment_id"),
    "unknown deployment": ({f"{CLAIM}deployment_id": "d9"}, "deployment d9 is unknown"),
    "no link": ({f"{CLAIM}resource_link": ...}, "no resource_link"),
    "no link id": ({f"{CLAIM}resource_link": {"title": "T"}}, "no resource_link.id"),
    "no sub": ({"sub": ...}, "no sub"),
    "empty sub": ({"sub": ""}, "no sub"),
    "long sub": ({"sub": "x" * 256}, "bad sub"),
    "no target": ({f"{CLAIM}target_link_uri": ...}, "no target_link_uri"),
    "foreign target": ({f"{CLAIM}target_link_uri": "http://127.0.0.1:8001/"}, "target_link_uri is not on this site"),
    "disguised target": ({f"{CLAIM}target_link_uri": f"{TOOL}@other.test/"}, "bad target_link_uri"),
    **{f"no {name}": ({name: ...}, f'"{name}"') for name in ("iss", "aud", "exp", "iat", "nonce")},
    "expired": ({"exp": 1}, "expired"),
    "wordy expiry": ({"exp": "soon"}, "(exp)"),
    "from the future": ({"iat": 2**40}, "future"),
    "from long ago": ({"iat": 11111}, "before this launch began (iat)"),
    "other issuer": ({"iss": "https://other.test"}, "issuer"),
    "other audience": ({"aud": "other"}, "audience"),
    "wrong azp": ({"azp": "other"}, "azp"),
    "audiences without azp": ({"aud": ["client", "other"]}, "azp"),
    "other nonce": ({"nonce": "n"}, "nonce"),
}
BAD_SIGNING = {
    "no kid": ({"kid": ...}, "names no key"),
    "unknown kid": ({"kid": "other"}, "does not publish the key"),
    "no algorithm": ({"algorithm": "none", "key": ""}, "algorithm"),
    "shared secret": ({"algorithm": "HS256", "key": "s" * 32}, "algorithm"),
}


def assert_refused(reply, cause):
    assert 400 <= reply.status_code < 500
    assert cause in text_of(reply)
    assert not [cookie for cookie in reply.cookies.values() if cookie.value]
    assert not any(model.objects.exists() for model in (Visit, User, Course))
    assert "X-Frame-Options" not in reply
    assert "frame-ancestors *" in reply["Content-Security-Policy"]


@pytest.mark.parametrize(("change", "cause"), BAD_CLAIMS.values(), ids=BAD_CLAIMS)
def test_a_bad_claim_is_refused_by_name(lms, change, cause):
    assert_refused(lms.launch(lms.claims("ada", LEARNER) | change), cause)


@pytest.mark.parametrize(("signing", "cause"), BAD_SIGNING.values(), ids=BAD_SIGNING)
def test_a_badly_signed_token_is_refused_by_name(lms, signing, cause):
    assert_refused(lms.launch(lms.claims("ada", LEARNER), **signing), cause)


def test_other_launches_to_refuse(lms):
    claims, browser = lms.claims("ada", LEARNER), Client()
    assert_refused(lms.launch(claims, key=private_key("forged")), "signature")
    assert_refused(lms.launch({"sub": "ada"}), "has no")
    assert_refused(lms.launch(lms.picker_claims(role=LEARNER)), "Deep linking is for a course's staff")
    assert_refused(lms.launch(lms.picker_claims(deep_link_return_url=None)), "deep_link_return_url")
    assert_refused(lms.launch(lms.picker_claims(deep_link_return_url="javascript:x")), "deep_link_return_url")
    assert_refused(lms.launch(lms.picker_claims(accept_types=["file"])), "does not accept links")
    first, second = lms.begin(claims, browser), lms.begin(claims, browser)
    for change, cause in [
        ({"id_token": "a.b"}, "not a JSON Web Token"),
        ({"id_token": second["id_token"]}, "another login"),
        ({"state": "made\0up"}, "state is unknown"),
    ]:
        assert_refused(browser.post("/lti/launch", first | change), cause)
    assert_refused(Client().post("/lti/launch", first), "another browser")
    assert_refused(browser.get("/lti/launch"), "no state")
    assert_refused(browser.get("/lti/login", lms.login(claims, iss="https://other.test")), "not registered")
    assert_refused(browser.get("/lti/login", lms.login(claims, client_id="other")), "not registered")
    assert_refused(browser.get("/lti/login", lms.login(claims, login_hint="")), "no login_hint")


def test_a_launch_works_once_and_for_ten_minutes(lms, later):
    browser = Client()
    slow = lms.begin(lms.claims("ada", LEARNER, exp=time.time() + 3600), browser)
    later(minutes=11)
    assert_refused(browser.post("/lti/launch", slow), "has expired")
    form = lms.begin(lms.claims("ada", LEARNER), browser)
    twin = Client()
    twin.cookies.load({name: cookie.value for name, cookie in browser.cookies.items()})
    assert browser.post("/lti/launch", form).status_code == 303
    assert "used already" in twin.post("/lti/launch", form).text
    assert Visit.objects.count() == 1


def test_no_shape_of_a_claim_is_a_crash(lms):
    shapes = [None, 7, [], [[]], {"id": []}, True, "\0\ud800", {"id": "\ud800", "title": "\0\ud800", "lossquiz": "/\0"}]
    usual = lms.claims("ada", INSTRUCTOR, name="A", email="a@x.test") | {NRPS: {}, f"{CLAIM}lis": {}}
    for name in [*usual, "iss", "aud", "azp", "exp", "iat", "nonce"]:
        for shape in shapes:
            assert lms.launch(usual | {name: shape}).status_code in (200, 303, 400, 403), (name, shape)
    for shape in shapes:
        assert lms.launch(lms.picker_claims() | {f"{DL}deep_linking_settings": shape}).status_code == 400
        assert lms.launch(lms.picker_claims(data=shape)).status_code in (303, 400)


def test_a_history_of_any_shape_still_gives_a_copy(lms):
    lms.assign()
    for number, history in enumerate(["\0\ud800", ["maths"], 7, "x," * 50_000]):
        item = {**lms.item, "custom": lms.item["custom"] | {"context_history": history}}
        assert "Slopes" in lms.open("ada", context=f"copy-{number}", item=item).landing.text


def test_a_launch_from_outside_a_course_is_legal_and_explained(lms):
    reply = lms.launch(lms.claims("ada", LEARNER) | {f"{CLAIM}context": ...})
    assert (reply.status_code, "not in a course" in reply.text) == (200, True)
    assert not any(model.objects.exists() for model in (Visit, User, Course))


def test_fact_1_schools_that_share_an_issuer_are_kept_apart(lms):
    with School(client_id="second") as other:
        other.issuer = lms.issuer
        other.register()
        for school in lms, other:
            school.assign().answer("ada", 1)
            assert school.cell("ada") == (2, 8)
        assert lms.course != other.course
        assert lms.member("ada").user != other.member("ada").user
        other.open("ada", item=lms.item, link="stolen")
        assert other.course.problem_sets.count() == 1
        assert other.launch(other.claims("ada", LEARNER, aud=lms.client_id)).status_code == 400


def test_fact_2_deployments_are_held_and_kept_apart_and_a_login_needs_no_client_id(lms, person):
    admin, columns = person("admin", is_admin=True), {"lineitems": "https://other-school.test/columns"}
    elsewhere = lms.claims("ada", LEARNER) | {f"{CLAIM}deployment_id": "d2", AGS: columns}
    assert lms.launch(elsewhere).status_code == 403
    assert "1 deployment to approve" in admin.get("/platforms/").text
    admin.post(f"/platforms/deployments/{lms.platform.deployments.get(lms_id='d2').pk}/", {"approve": ""})
    assert Tab(lms.launch(elsewhere)).path != lms.open("ada").path

    platforms.add(platforms.Details(**lms.details | {"client_id": "second"}), ["d7"])
    login = lms.login({}, client_id="")
    assert "no client_id" in Client().get("/lti/login", login).text
    assert "client_id=client&" in Client().get(f"/lti/login/{lms.platform.pk}", login)["Location"]
    assert "client_id=second&" in Client().get("/lti/login", login | {"lti_deployment_id": "d7"})["Location"]


def test_fact_3_clients_of_one_site_share_people_and_courses(lms):
    with School(client_id="second-block") as block:
        block.issuer = lms.issuer
        block.register(same_site_as=lms.platform.pk)
        assert lms.open("ada").path == block.open("ada", link="week-2").path
        assert User.objects.count() == 1


def test_fact_4_a_login_may_be_posted_and_the_lms_may_post_an_error(lms):
    browser, login = Client(enforce_csrf_checks=True), lms.login({})
    query = dict(parse_qsl(urlsplit(browser.post("/lti/login", login)["Location"]).query))
    assert (query["login_hint"], query["lti_message_hint"]) == (login["login_hint"], login["lti_message_hint"])
    reply = browser.post("/lti/launch", {"error": "login_required", "error_description": "<b>Sign in</b>"})
    assert_refused(reply, "login_required. <b>Sign in</b>")
    assert "<b>" not in reply.text


def test_fact_5_keys_without_alg_are_read_again_when_they_change_but_not_without_limit(lms, later):
    lms.open("ada"), lms.open("ada")
    assert lms.calls["keys"] == 1
    lms.kid = "forged"
    lms.open("ada")
    for number in range(10):
        assert lms.launch(lms.claims("ada", LEARNER), kid=f"made-up-{number}").status_code == 400
    assert lms.calls["keys"] == 5
    later(hours=2)
    lms.fault = lambda request: (503, "Down", {})
    lms.open("ada"), lms.open("bob")
    assert lms.calls["keys"] == 6
    assert "keys could not be read" in lms.launch(lms.claims("ada", LEARNER), kid="new").text


def test_fact_5_a_class_that_arrives_at_once_with_a_new_key_all_gets_in(lms, monkeypatch):
    call, arriving, slow = outbound.call, [f"s{number}" for number in range(8)], Platform.objects.get()

    def overtaken(*arguments):
        if arriving:
            lms.open(arriving.pop())
        return call(*arguments)

    monkeypatch.setattr(outbound, "call", overtaken)
    lms.open("ada")
    assert Visit.objects.count() == 9
    assert id_tokens.verified(slow, lms.id_token({"sub": "bob"}, "nonce"))["sub"] == "bob"


def test_fact_6_people_are_known_by_sub_alone(lms, person):
    outsider = person("ada", email="ada@x.test")
    lms.open("anonymous")
    lms.open("one", email="ada@x.test", name="Ada")
    lms.open("two", email="ada@x.test", name="Ada")
    lms.open("one", email="not an address", given_name="Ada", family_name="King\n")
    lms.open("one", context="physics")
    users = [lms.member(sub).user for sub in ("anonymous", "one", "two")]
    assert len({outsider.user, *users}) == 4
    assert users[0].name.startswith("LMS user")
    assert (users[1].name, users[1].email, users[1].has_usable_password()) == ("Ada King", "ada@x.test", False)
    assert lms.member("one", "physics").user == users[1]
    User.objects.filter(pk=users[2].pk).update(password="set through an instructor's link")
    lms.open("two", INSTRUCTOR, context="physics")
    assert lms.member("two", "physics").user != users[2]


@pytest.mark.parametrize(
    ("roles", "role", "is_test"),
    [
        ([LEARNER], "student", False),
        (["Learner"], "student", False),
        (["Instructor"], "instructor", False),
        ([LEARNER, INSTRUCTOR], "instructor", False),
        ([], "student", True),
        (["https://other.test/roles#Wizard", ""], "student", True),
        ([LEARNER, f"{VOCABULARY}institution/person#Instructor"], "student", False),
        ([f"{VOCABULARY}system/person#Administrator"], "student", True),
        ([INSTRUCTOR, ASSISTANT], "assistant", False),
        ([LEARNER, ASSISTANT], "student", False),
        ([LEARNER, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"], "student", True),
    ],
)
def test_facts_7_8_9_roles(lms, roles, role, is_test):
    assert Tab(lms.launch(lms.claims("somebody", *roles))).landing.status_code == 200
    assert (lms.member("somebody").role, lms.member("somebody").is_test) == (role, is_test)


def test_launches_to_accept(lms):
    usual = lms.claims("ada", LEARNER)
    for change in [
        {"iat": time.time() + 30},
        {"aud": ["other", "client"], "azp": "client"},
        {"aud": ["client"]},
        {f"{CLAIM}target_link_uri": f"{TOOL}/anywhere?x=1"},
        {f"{CLAIM}custom": [], AGS: {"lineitem": None}, "name": None},
    ]:
        assert lms.launch(usual | change).status_code == 303, change


def test_blocked_and_dropped_people_are_told_so(lms):
    tab = lms.open("ada")
    lms.member("ada").course.memberships.update(dropped_at="2020-01-01T00:00Z")
    assert "dropped" in lms.launch(lms.claims("ada", LEARNER)).text
    User.objects.update(is_active=False)
    assert "blocked" in lms.launch(lms.claims("ada", LEARNER)).text
    assert tab.get("/learn/").status_code == 403


def test_platform_storage_grants_nothing_until_our_own_page_reports_the_nonce(lms):
    def begun():
        page = Client().get("/lti/login", lms.login(lms.claims("ada", LEARNER), lti_storage_target="_parent"))
        query = dict(parse_qsl(urlsplit(re.search('data-next="(.*?)"', text_of(page))[1]).query))
        return lms.authorise(query), {"state": query["state"], "value": query["nonce"]}

    (form, report), ours = begun(), {"Origin": TOOL}
    assert_refused(Client().post("/lti/confirm", report, headers=ours), "another browser")
    page = Client().post("/lti/launch", form)
    assert report["value"] not in page.text
    assert form["id_token"] not in page.text
    assert json.loads(re.search('application/json">(.*?)<', page.text)[1])["origin"] == lms.url
    assert_refused(Client().post("/lti/launch", form), "used already")
    assert_refused(Client().post("/lti/confirm", report), "Origin")
    assert_refused(Client().post("/lti/confirm", report, headers={"Origin": lms.url}), "Origin")
    assert_refused(
        Client().post("/lti/confirm", report | {"value": begun()[1]["value"]}, headers=ours), "another browser"
    )
    assert Tab(Client().post("/lti/confirm", report, headers=ours)).landing.status_code == 200
    assert Client().post("/lti/confirm", report, headers=ours).status_code == 400


def test_on_https_the_state_cookie_may_cross_sites(lms, settings):
    settings.BEHIND_PROXY = True
    (cookie,) = Client().get("/lti/login", lms.login({})).cookies.values()
    assert {"Secure", "SameSite=None", "Partitioned", "HttpOnly"} <= set(cookie.OutputString().split("; "))
