"""A strict LMS on loopback. It shares no code with the product, and notes in `complaints` what a real one refuses."""

import json
import secrets
import threading
import time
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

SPEC = "https://purl.imsglobal.org/spec"
CLAIM, DL = f"{SPEC}/lti/claim/", f"{SPEC}/lti-dl/claim/"
AGS, NRPS = f"{SPEC}/lti-ags/claim/endpoint", f"{SPEC}/lti-nrps/claim/namesroleservice"
SCORE, LINEITEM = f"{SPEC}/lti-ags/scope/score", f"{SPEC}/lti-ags/scope/lineitem"
MEMBERS = f"{SPEC}/lti-nrps/scope/contextmembership.readonly"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, INSTRUCTOR = f"{VOCABULARY}membership#Learner", f"{VOCABULARY}membership#Instructor"
DESIGNER, OBSERVER = f"{VOCABULARY}membership#ContentDeveloper", f"{VOCABULARY}membership#Mentor"
SUBMISSION = "https://canvas.instructure.com/lti/submission"
LOSE_REPLY, EXCUSED = "lose the reply", "excused"
# Moodle asks one capability for a launch, and another for the roster.
MOODLE_ROLES = {
    "teacher": (INSTRUCTOR, INSTRUCTOR),
    "non-editing teacher": (INSTRUCTOR, LEARNER),
    "teacher switched to student": (LEARNER, INSTRUCTOR),
    "student": (LEARNER, LEARNER),
}


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


class Lms:
    def __init__(self, tool_url, read_tool_keys, client_id="client", host="127.0.0.1", tls=None):
        self.tool_url, self.read_tool_keys, self.client_id = tool_url, read_tool_keys, client_id
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (Handler,), {"lms": self}))
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        self.url = self.issuer = f"http{'s' if tls else ''}://{host}:{self.server.server_port}"
        self.audience, self.kid, self.tool_keys = f"{self.url}/token", "first", None
        self.fault = lambda request: None  # may give a reply to send instead, or LOSE_REPLY
        self.calls, self.complaints, self.seen_ids, self.tokens = Counter(), [], set(), {}
        self.gradebook, self.scores, self.stamps, self.columns = {}, [], {}, []
        self.rosters, self.page_size = {}, 50
        self.deployment, self.product, self.scopes = "d1", "moodle", [SCORE, LINEITEM, MEMBERS]
        self.maximums, self.in_points = {}, {}  # of each column; of each cell, as Canvas keeps it
        self.submissions, self.attempts = defaultdict(list), None  # what "must submit" looks at; Canvas's limit
        self.hidden = set()  # links that a student cannot follow
        self.hints, self.items, self.configured, self.registration = {}, [], {}, None

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()
        assert not self.complaints

    @property
    def details(self):
        ends = {"auth_url": "authorise", "token_url": "token", "keys_url": "keys"}
        return {"issuer": self.issuer, "client_id": self.client_id} | {k: f"{self.url}/{v}" for k, v in ends.items()}

    def claims(self, sub, *roles, context="maths", link="week-1", item=None, **more):
        """A launch of a link, which a deep-linking reply's `item` may have made."""
        assert link not in self.hidden or INSTRUCTOR in roles
        columns = {"lineitems": f"{self.url}/columns?type=1", "scope": [SCORE, LINEITEM]}
        if item is None or "lineItem" in item:
            columns["lineitem"] = f"{self.url}/columns/{context}.{link}?type=1"
            self.maximums.setdefault(f"{context}.{link}", item["lineItem"]["scoreMaximum"] if item else 100)
        return {
            "sub": sub,
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}deployment_id": self.deployment,
            f"{CLAIM}target_link_uri": f"{self.tool_url}/lti/launch",
            f"{CLAIM}roles": list(roles),
            f"{CLAIM}context": {"id": context, "title": context.title()},
            f"{CLAIM}resource_link": {"id": link, "title": link},
            f"{CLAIM}custom": dict(item["custom"]) if item else {},
            AGS: columns,
            **({NRPS: {"context_memberships_url": f"{self.url}/roster/{context}"}} if context in self.rosters else {}),
            **more,
        }

    def enrol(self, sub, role, context="maths", **fields):
        """In one of Moodle's roles. Gives the role that their launches have."""
        launched, listed = MOODLE_ROLES[role]
        others = [each for each in self.rosters.get(context, []) if each["user_id"] != sub]
        self.rosters[context] = [*others, {"user_id": sub, "roles": [listed.rpartition("#")[2]], **fields}]
        return launched

    def expanded(self, variables):
        """The custom claim for the registered parameters. A variable that the LMS lacks stays as its name."""
        asked = self.registration[f"{SPEC}/lti-tool-configuration"]["custom_parameters"]
        return {f"{CLAIM}custom": {name: variables.get(text[1:], text) for name, text in asked.items()}}

    def reinstall(self):
        """As in Canvas, the links and the columns stay."""
        self.deployment += "+"

    def reset(self, context="maths"):
        """Moodle's "Reset course": the students and their grades go, and the ids stay."""
        self.rosters[context] = [each for each in self.rosters[context] if each["roles"] != ["Learner"]]
        self.gradebook = {cell: value for cell, value in self.gradebook.items() if not cell[0].startswith(context)}

    def picker_claims(self, sub="teacher", role=INSTRUCTOR, context="maths", **settings):
        claims = self.claims(sub, role, context=context, link="none")
        del claims[f"{CLAIM}resource_link"], claims[AGS]
        usual = {"deep_link_return_url": f"{self.url}/return", "accept_types": ["ltiResourceLink"], "data": "<opaque>"}
        return claims | {
            f"{CLAIM}message_type": "LtiDeepLinkingRequest",
            f"{DL}deep_linking_settings": usual | settings,
        }

    def id_token(self, claims, nonce, key=None, algorithm="RS256", **header):
        """A claim of `...` is left out."""
        now = int(time.time())
        usual = {"iss": self.issuer, "aud": self.client_id, "iat": now, "exp": now + 300, "nonce": nonce}
        payload = json.dumps({name: value for name, value in (usual | claims).items() if value is not ...}).encode()
        header = {name: value for name, value in ({"kid": self.kid} | header).items() if value is not ...}
        return jwt.PyJWS().encode(payload, private_key(self.kid) if key is None else key or None, algorithm, header)

    def login(self, claims, **more):
        """What the tool's login address is sent. As in Moodle, the hint works once."""
        self.hints[hint := secrets.token_hex(8) + " &="] = claims
        target = {"target_link_uri": f"{self.tool_url}/lti/launch", "client_id": self.client_id}
        return {"iss": self.issuer, "login_hint": "who?", "lti_message_hint": hint, **target, **more}

    def authorise(self, query, **signing):
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        fixed |= {"client_id": self.client_id, "redirect_uri": f"{self.tool_url}/lti/launch", "login_hint": "who?"}
        assert fixed.items() <= query.items()
        claims = self.hints.pop(query["lti_message_hint"])
        return {"state": query["state"], "id_token": self.id_token(claims, query["nonce"], **signing)}

    def from_tool(self, token, audience):
        """The tool's keys are read once, as by an LMS that keeps them for hours."""
        self.tool_keys = self.tool_keys or self.read_tool_keys()["keys"]
        (key,) = [key for key in self.tool_keys if key["kid"] == jwt.get_unverified_header(token)["kid"]]
        assert (key["alg"], key["use"], "d" in key) == ("RS256", "sig", False)
        options = {"issuer": self.client_id, "audience": audience, "options": {"require": ["exp", "iat", "jti"]}}
        claims = jwt.decode(token, jwt.PyJWK(key), ["RS256"], **options)
        assert claims["jti"] not in self.seen_ids
        self.seen_ids.add(claims["jti"])
        return claims

    def take_choice(self, token):
        claims = self.from_tool(token, self.issuer)
        assert claims["nonce"] not in self.seen_ids
        self.seen_ids.add(claims["nonce"])
        fixed = {"message_type": "LtiDeepLinkingResponse", "version": "1.3.0", "deployment_id": self.deployment}
        assert claims["sub"] == self.client_id  # Blackboard requires it
        assert {name: claims[CLAIM + name] for name in fixed} == fixed
        assert claims[f"{DL}data"] == "<opaque>"
        assert "null" not in json.dumps(claims)
        self.items = claims[f"{DL}content_items"]
        for item in self.items:
            assert all(name.islower() and isinstance(text, str) for name, text in item["custom"].items())
        return self.items

    def page_url(self, claims, storage=None):
        """The LMS's own page, with the tool in a frame."""
        login = self.login(claims, **({"lti_storage_target": "storage"} if storage else {}))
        return (
            f"{self.url}/page?{urlencode({'tool': f'{self.tool_url}/lti/login?{urlencode(login)}', 'mode': storage})}"
        )

    # Each address gives a status, a body and headers.

    def get_keys(self, request):
        public = jwt.algorithms.RSAAlgorithm.to_jwk(private_key(self.kid).public_key(), as_dict=True)
        other_kind = {"kty": "EC", "kid": "curve", "crv": "P-256"}
        return 200, {"keys": [other_kind, {"kty": "RSA", "kid": self.kid, "n": public["n"], "e": public["e"]}]}, {}

    def post_token(self, request):
        assert request.form["grant_type"] == "client_credentials"
        assert request.form["client_assertion_type"] == "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        assert self.from_tool(request.form["client_assertion"], self.audience)["sub"] == self.client_id
        if not set(request.form["scope"].split()) <= set(self.scopes):
            return 400, {"error": "invalid_scope"}, {}
        self.tokens[token := secrets.token_hex(8)] = request.form["scope"].split()
        return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 3600}, {}

    def post_columns(self, request):
        assert request.query == {"type": "1"}
        if not self._allows(request, SCORE if request.steps[1:] else LINEITEM):
            return 401, {"error": "The token has expired"}, {}
        body = json.loads(request.body)
        if not request.steps[1:]:
            assert request.headers["Content-Type"] == "application/vnd.ims.lis.v2.lineitem+json"
            assert isinstance(body["scoreMaximum"], int)
            self.columns.append(body | {"id": f"{self.url}/columns/made.{body['resourceLinkId']}?type=1"})
            self.maximums[f"made.{body['resourceLinkId']}"] = body["scoreMaximum"]
            return 201, self.columns[-1], {}
        assert request.steps[2:] == ["scores"]
        assert request.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
        cell, stamp = (request.steps[1], body["userId"]), datetime.fromisoformat(body["timestamp"])
        assert stamp.tzinfo
        if int(stamp.timestamp()) <= self.stamps.get(cell, 0):
            return 409, {"reason": "Refusing a score with an earlier timestamp"}, {}
        if body[SUBMISSION]["new_submission"]:
            if len(self.submissions[cell]) == self.attempts:
                refusal = "The maximum number of allowed attempts has been reached for this submission"
                return 422, {"errors": {"type": "unprocessable_entity", "message": refusal}}, {}
            assert body["activityProgress"] == "Completed"
            self.submissions[cell].append(datetime.fromisoformat(body["submission"]["submittedAt"]))
        if "scoreGiven" in body:  # which replaces an excuse too
            assert (body["gradingProgress"], type(body["scoreMaximum"])) == ("FullyGraded", int)
            self.gradebook[cell] = body["scoreGiven"], body["scoreMaximum"]
            self.in_points[cell] = body["scoreGiven"] / body["scoreMaximum"] * self.maximums.get(cell[0], 100)
        else:
            self.gradebook.pop(cell, None)
        self.stamps[cell] = int(stamp.timestamp())
        self.scores.append(body)
        return 200, "", {}

    def get_columns(self, request):
        assert self._allows(request, LINEITEM)
        return 200, self._column(request.steps[1]) if request.steps[1:] else self.columns, {}

    def put_columns(self, request):
        """As in Moodle, the whole column must be sent. As in Canvas, the scores in it are not scaled."""
        assert self._allows(request, LINEITEM)
        assert request.headers["Content-Type"] == "application/vnd.ims.lis.v2.lineitem+json"
        body, name = json.loads(request.body), request.steps[1]
        self.maximums[name] = body["scoreMaximum"]
        assert body == self._column(name)
        return 200, body, {}

    def _column(self, name):
        return {"id": f"{self.url}/columns/{name}?type=1", "label": name, "scoreMaximum": self.maximums[name]}

    def get_roster(self, request):
        assert request.headers["Accept"] == "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
        if not self._allows(request, MEMBERS):
            return 401, {"error": "The token has expired"}, {}
        members, start = self.rosters[request.steps[1]], int(request.query.get("from", "at,0").removeprefix("at,"))
        end, here = start + self.page_size, f"{self.url}/roster/{request.steps[1]}"
        links = [f'<{here}>; rel="first"'] + [f'<{here}?from=at%2C{end}>; rel="next"'] * (end < len(members))
        return 200, {"members": members[start:end]}, {"Link": ",".join(links)}

    def get_configuration(self, request):
        ends = {"authorization_endpoint": "authorise", "token_endpoint": "token", "jwks_uri": "keys"}
        usual = {name: f"{self.url}/{end}" for name, end in (ends | {"registration_endpoint": "register"}).items()}
        self.configuration_bearer = request.headers["Authorization"]
        return (
            200,
            usual | {"issuer": self.issuer, "scopes_supported": [SCORE, LINEITEM, MEMBERS]} | self.configured,
            {},
        )

    def post_register(self, request):
        assert request.headers["Authorization"] == self.configuration_bearer
        self.registration, tool = json.loads(request.body), f"{SPEC}/lti-tool-configuration"
        deployed = {"deployment_id": self.deployment}
        return (
            201,
            self.registration
            | {"client_id": self.client_id}
            | (deployed if self.product == "canvas" else {tool: deployed}),
            {},
        )

    def get_page(self, request):
        page = Path(__file__).with_name("lms_page.html").read_text()
        return 200, page.replace("TOOL", escape(request.query["tool"])).replace("MODE", request.query["mode"]), {}

    def get_authorise(self, request):
        fields = "".join(
            f'<input type="hidden" name="{k}" value="{v}">' for k, v in self.authorise(request.query).items()
        )
        form = f'<form method="post" action="{request.query["redirect_uri"]}">{fields}</form>'
        return 200, f"{form}<script>document.forms[0].submit()</script>", {}

    def post_return(self, request):
        return 200, f"Added: {escape(', '.join(item['title'] for item in self.take_choice(request.form['JWT'])))}", {}

    def _allows(self, request, scope):
        granted = self.tokens.get(request.headers["Authorization"].removeprefix("Bearer "))
        assert granted is None or scope in granted
        return granted is not None


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts, body = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        steps, query, form = parts.path.split("/")[1:], dict(parse_qsl(parts.query)), dict(parse_qsl(body))
        request = SimpleNamespace(steps=steps, query=query, body=body, form=form, headers=self.headers)
        self.lms.calls[steps[0]] += 1
        fault, serve = self.lms.fault(request), getattr(self.lms, f"{self.command.lower()}_{steps[0]}", None)
        try:
            assert not self.headers["User-Agent"].startswith("python") or steps[0] == "authorise"
            reply = fault if isinstance(fault, tuple) else serve(request) if serve else (404, "", {})
        except Exception as error:
            self.lms.complaints.append((self.path, error, error.__traceback__.tb_next))
            reply = 400, repr(error), {}
        if fault != LOSE_REPLY:
            with suppress(OSError):  # the tool may have given up, or been killed
                self._send(*reply)

    do_POST = do_PUT = do_GET

    def _send(self, status, body, headers):
        kind, text = ("text/html", body) if isinstance(body, str) else ("application/json", json.dumps(body))
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(text.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
