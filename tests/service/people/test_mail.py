"""Invitations and password links, through a real mail server."""

import pytest
import time_machine
from django.utils import timezone

from lossquiz.core.work.sweeper import sweep
from tests.service.people.rosters import PLAIN, ZOE
from tests.support.mail_server import PASSWORD, MailServer

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")


@pytest.fixture
def mailing(teacher, course):
    """How far the invitations are once the workers have had a turn, and perhaps the button has been pressed."""

    def progress(press=True):
        call = f"/courses/{course.pk}/invitations/mail"
        teacher.api(call, {} if press else None)
        while sweep():
            pass
        return teacher.api(call).json()

    return progress


def ask_for_link(client, address="ada@example.edu"):
    return client.post("/accounts/password_reset/", {"email": address})


@pytest.mark.parametrize("smtp", ["smtp+tls", "smtp+ssl"], indirect=True)
def test_invitations_go_in_the_background_and_once(client, smtp, upload, teacher, course, mailing):
    teacher.api(f"/courses/{course.pk}", {"title": "Risiko für\nAnfänger"}, "PATCH")
    upload(PLAIN)
    upload("Username\nnomail")
    queued = teacher.api(f"/courses/{course.pk}/invitations/mail", {}).json()
    assert (queued, smtp.messages) == ({"invited": 3, "mailed": 0, "sending": 2, "failed": 0, "failures": []}, [])
    assert [mailing()["mailed"] for _ in range(2)] == [2, 2]
    assert sorted(smtp.recipients) == ["jl@example.edu", "zoe@example.edu"]
    assert smtp.messages[0]["Subject"] == "Your invitation to Risiko für Anfänger"
    assert client.get(smtp.last_link()).status_code == 200


def test_a_corrected_address_is_not_shown_as_emailed_and_can_be_at_once(client, smtp, upload, teacher, course, mailing):
    upload(ZOE)
    mailing()
    astray = smtp.last_link()
    upload(ZOE.replace("zoe@", "zoe.nunez@"))
    assert mailing(press=False)["mailed"] == 0
    page = teacher.get(f"/courses/{course.pk}/invitations/").text
    assert all(text in page for text in ("not yet emailed at this address", "Email 1 student"))
    assert mailing()["mailed"] == 1
    assert smtp.recipients == ["zoe@example.edu", "zoe.nunez@example.edu"]
    assert [client.get(link).status_code for link in (astray, smtp.last_link())] == [404, 200]


def test_a_refused_message_says_whose_and_why_and_holds_up_no_other(smtp, upload, teacher, course, mailing):
    smtp.replies["zoe@example.edu"] = "550 No such <b>mailbox</b>"
    upload(PLAIN)
    progress = mailing()
    (failure,) = progress["failures"]
    assert (progress["mailed"], progress["failed"], progress["sending"]) == (1, 1, 0)
    assert failure["name"] == course.memberships.get(listed_email="zoe@example.edu").user.name
    page = teacher.get(f"/courses/{course.pk}/invitations/").text
    assert f"{failure['name']}:</strong> Not sent to zoe@example.edu." in page
    assert "550 No such &lt;b&gt;" in page
    smtp.replies.clear()
    assert mailing() == {"invited": 2, "mailed": 2, "sending": 0, "failed": 0, "failures": []}


def test_a_passing_fault_is_tried_again_by_itself_until_it_is_given_up(smtp, upload, mailing):
    smtp.replies = {"zoe@example.edu": "451 Come back later", "jl@example.edu": "452 Mailbox full"}
    upload(PLAIN)
    with time_machine.travel(timezone.now()) as clock:
        assert mailing()["sending"] == 2
        del smtp.replies["zoe@example.edu"]
        for _ in range(5):
            clock.shift(600)
            progress = mailing(press=False)
    assert (smtp.recipients, progress["failed"]) == (["zoe@example.edu"], 1)
    assert "452 Mailbox full" in progress["failures"][0]["cause"]


@pytest.mark.parametrize(("fault", "cause"), [("password", "refused this site's sign-in"), ("trust", "not trusted")])
def test_a_wrong_setting_is_named(smtp, settings, tmp_path, upload, mailing, fault, cause):
    if fault == "password":
        settings.EMAIL_HOST_PASSWORD = f"not {PASSWORD}"
    else:
        MailServer().authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    upload(ZOE)
    (failure,) = mailing()["failures"]
    assert cause in failure["cause"]
    assert PASSWORD not in failure["cause"]
    assert not smtp.messages


def test_a_site_that_is_restored_without_email_sends_nothing_that_was_waiting(
    smtp, settings, upload, teacher, course, mailing
):
    upload(ZOE)
    call = f"/courses/{course.pk}/invitations/mail"
    teacher.api(call, {})
    settings.SENDS_EMAIL = False
    progress = mailing(press=False)
    assert (progress["failed"], smtp.messages) == (1, [])
    assert "sends no email" in progress["failures"][0]["cause"]
    assert "sends no email" in teacher.api(call, {}).json()["detail"]


def test_a_password_link_is_sent_once_and_on_the_public_address(smtp, person, client, settings):
    person("ada", email="ada@example.edu").with_password()
    for address in "ADA@example.edu", "ada@example.edu", "nobody@example.edu":
        assert "Check your email" in ask_for_link(client, address).text
    assert smtp.recipients == ["ada@example.edu"]
    assert smtp.last_link().startswith(settings.PUBLIC_URL)
    new = dict.fromkeys(["new_password1", "new_password2"], "another good password")
    client.post(client.get(smtp.last_link()).url, new)
    assert client.get("/accounts/me/").status_code == 200


@pytest.mark.parametrize("fault", ["refused", "down"])
def test_a_password_link_that_was_not_sent_is_not_promised_and_starts_no_pause(smtp, person, client, fault):
    person("ada", email="ada@example.edu").with_password()
    smtp.replies["ada@example.edu"] = "550 Not today"
    if fault == "down":
        smtp.stop()
    reply = ask_for_link(client)
    assert (reply.status_code, "no link was sent" in reply.text) == (503, True)
    smtp.replies.clear()
    if fault == "down":
        smtp.start()
    ask_for_link(client)
    assert smtp.recipients == ["ada@example.edu"]


@pytest.mark.parametrize("fault", ["password", "down"])
def test_an_outage_does_not_show_which_addresses_have_accounts(smtp, settings, person, client, fault):
    person("ada", email="ada@example.edu").with_password()
    settings.EMAIL_HOST_PASSWORD = f"not {PASSWORD}"
    if fault == "down":
        smtp.stop()
    assert [ask_for_link(client, f"{name}@example.edu").status_code for name in ("ada", "nobody")] == [503, 503]


def test_an_accounts_corrected_address_need_not_wait(smtp, person, client):
    ada = person("ada", email="ada@exmaple.edu").with_password()
    ask_for_link(client, "ada@exmaple.edu")
    form = {"name": "Ada", "username": "ada", "email": "ada@example.edu", "is_active": "on"}
    person("root", is_admin=True).post(f"/accounts/{ada.user.pk}/", form)
    ask_for_link(client)
    assert smtp.recipients == ["ada@exmaple.edu", "ada@example.edu"]
