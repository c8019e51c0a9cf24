"""Registering a platform, and which addresses may be called. Every connection here is to the tests' own LMS."""

import socket
import ssl
from datetime import datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from django.test import Client

from lossquiz.lti import outbound, registration
from lossquiz.lti.models import Platform, Score
from tests.lti.conftest import TOOL, School, deliver, text_of
from tests.lti.mock_lms import AGS, LEARNER, LINEITEM, MEMBERS, SCORE, SPEC, private_key


@pytest.fixture
def admin(person):
    return person("admin", is_admin=True)


def opened(lms, address, **query):
    query = {"invitation": address.partition("=")[2], "openid_configuration": f"{lms.url}/configuration", **query}
    return Client().get("/lti/register", query)


def invitation(lms):
    return registration.address_of(registration.invite("School", lms.url))


def self_signed(host):
    key, name = private_key("first"), x509.Name.from_rfc4514_string(f"CN={host}")
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2120, 1, 1))
    signed = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False).sign(key, SHA256())
    return signed.public_bytes(Encoding.PEM) + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def test_an_invitation_registers_one_lms(unregistered, admin):
    lms = unregistered
    address = admin.api("/lti/invitations", {"name": "School", "private_address": lms.url}).json()["url"]
    assert address in admin.get("/platforms/").text
    assert "for your LMS to open" in Client().get(address).text
    reply = opened(lms, address, registration_token="secret")
    assert ("is registered" in reply.text, lms.configuration_bearer) == (True, "Bearer secret")
    sent = lms.registration
    assert (sent["initiate_login_uri"], sent["jwks_uri"]) == (f"{TOOL}/lti/login", f"{TOOL}/lti/jwks")
    assert (sent["redirect_uris"], sent["scope"].split()) == ([f"{TOOL}/lti/launch"], [SCORE, LINEITEM, MEMBERS])
    assert "placements" not in sent[f"{SPEC}/lti-tool-configuration"]["messages"][0]
    lms.platform = Platform.objects.get()
    lms.assign().answer("ada", 4)
    assert lms.cell("ada") == (8, 8)
    assert admin.api("/lti/platforms").json()["items"][0]["deployments"] == {"d1": True}
    assert (opened(lms, address).status_code, opened(lms, "").status_code, lms.calls["register"]) == (403, 403, 1)
    assert "registered already" in opened(lms, invitation(lms)).text


@pytest.mark.parametrize(
    ("server", "audience"), [("canvas.test", ""), ("https://api.brightspace.com/auth/token",) * 2], ids=["host", "url"]
)
def test_what_canvas_and_brightspace_need(unregistered, server, audience):
    lms, product = unregistered, {f"{SPEC}/lti-platform-configuration": {"product_family_code": "canvas"}}
    lms.configured, lms.product = {"authorization_server": server, "scopes_supported": [SCORE], **product}, "canvas"
    opened(lms, invitation(lms))
    tool, platform = lms.registration[f"{SPEC}/lti-tool-configuration"], Platform.objects.get()
    assert platform.deployments.get(is_approved=True).lms_id == "d1"
    assert tool["messages"][0]["placements"] == ["assignment_selection", "link_selection"]
    assert tool["https://canvas.instructure.com/lti/privacy_level"] == "public"
    assert (lms.configuration_bearer, platform.audience, platform.withheld_scopes) == (
        None,
        audience,
        [LINEITEM, MEMBERS],
    )


def test_a_failed_registration_names_its_cause_and_keeps_the_invitation(unregistered, later):
    lms, address = unregistered, invitation(unregistered)
    for configured, cause in [
        ({"issuer": "https://other.test"}, "not its issuer"),
        ({"jwks_uri": None}, "no jwks_uri"),
        ({"authorization_endpoint": "javascript:x"}, "bad authorization_endpoint"),
        ({"token_endpoint": lms.url.replace("127.0.0.1", "localhost")}, "plain http"),
        ({"registration_endpoint": lms.url.replace("http:", "https:")}, "private address"),
    ]:
        lms.configured = configured
        reply = opened(lms, address)
        assert (reply.status_code, cause in reply.text) == (400, True)
    assert not lms.calls["register"]
    lms.configured, lms.fault = {}, lambda request: (422, {"errors": "Bad scope"}, {}) if request.body else None
    assert "Bad scope" in opened(lms, address).text
    lms.fault = lambda request: (201, {"client_id": 7}, {}) if request.body else None
    assert "approve its deployment" in opened(lms, address).text
    unused = invitation(lms)
    later(days=8)
    assert opened(lms, unused).status_code == 403


def test_an_lms_cannot_register_from_an_address_that_nobody_typed(unregistered):
    lms, address = unregistered, registration.address_of(registration.invite("School"))
    secure = f"https://127.0.0.1:{lms.server.server_port}/configuration"
    assert "plain http" in opened(lms, address).text
    assert "private address" in opened(lms, address, openid_configuration=secure).text
    assert not lms.calls


def test_a_launch_cannot_send_scores_to_a_private_host_that_nobody_typed(lms):
    lms.assign().answer("ada", 4)
    lms.launch(
        lms.claims("ada", LEARNER, **{AGS: {"lineitem": f"http://localhost:{lms.server.server_port}/columns/x"}})
    )
    deliver()
    assert ("by hand" in Score.objects.get().cause, lms.calls["columns"]) == (True, 0)


def test_which_addresses_are_public():
    """A pure function: nothing is connected to."""
    private = "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1"
    private += " ::1 :: fd00::1 fe80::1 ff0e::1 ::ffff:10.0.0.1 64:ff9b::a00:1"
    assert [address for address in private.split() if outbound.is_public(address)] == []
    assert all(map(outbound.is_public, ["1.2.3.4", "2600::1", "::ffff:1.2.3.4"]))
    odd = ["file:///x", "https://a.test\\@b.test", "https://a@b.test", "https://a.test:x", "https://[", "https://a\n"]
    assert set(map(outbound.scheme_and_host, odd)) == {""}


def test_a_public_host_is_called_at_the_address_that_was_checked(unregistered, tmp_path, monkeypatch):
    certificate, tls = tmp_path / "certificate", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate.write_bytes(self_signed("lms.test"))
    tls.load_cert_chain(certificate)
    look_up, names = socket.getaddrinfo, []
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda name, *a, **k: names.append(name) or look_up("127.0.0.1", *a, **k)
    )
    monkeypatch.setattr(outbound, "is_public", lambda address: address == "127.0.0.1")
    with School(host="lms.test", tls=tls) as lms:
        lms.fault = lambda request: (200, {"host": request.headers["Host"]}, {})
        with pytest.raises(outbound.LmsError, match="certificate"):
            outbound.call("GET", lms.url, [], {})
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
        names.clear()
        assert outbound.call("GET", lms.url, [], {}).json() == {"host": lms.url.removeprefix("https://")}
        assert names == ["lms.test", "127.0.0.1"]
        with pytest.raises(outbound.LmsError, match="certificate"):
            outbound.call("GET", lms.url.replace("lms.", "other."), [], {})


def test_a_reply_has_a_limit(lms, monkeypatch):
    monkeypatch.setattr(outbound, "MOST_BYTES", 100)
    with pytest.raises(outbound.LmsError, match="larger"):
        outbound.call("GET", f"{lms.url}/keys", lms.platform.trusted, {})


def test_an_administrator_registers_changes_and_removes_a_platform(unregistered, admin):
    lms = unregistered
    form = lms.details | {"deployment_ids": "d1, d2", "name": "School"}
    assert "must be a web address" in admin.post("/platforms/new/", form | {"keys_url": "lms.test/keys"}).text
    page = admin.post("/platforms/new/", form)["Location"]
    lms.platform = Platform.objects.get()
    assert f"{TOOL}/lti/login/{lms.platform.pk}" in admin.get(page).text
    other = form | {"issuer": "https://other.test", "same_site_as": lms.platform.pk}
    assert "one issuer" in admin.post("/platforms/new/", other).text
    question = lms.assign().answer("ada", 1)

    Platform.objects.update(trusted=[])
    admin.post(page, form | {"name": "Renamed"})
    assert (Platform.objects.get().site.name, Platform.objects.get().trusted) == ("Renamed", [])
    assert "new key is published" in admin.post("/platforms/rotate-key/", follow=True).text
    assert "is removed" in text_of(admin.post(page, {"remove": ""}, follow=True))
    assert (Platform.objects.count(), question.submissions.count()) == (0, 1)
