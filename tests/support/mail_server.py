"""A real SMTP server on loopback that takes mail only over TLS and after a sign-in."""

import ssl
from email import message_from_bytes, policy
from urllib.parse import quote

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.servers import free_port

USER, PASSWORD = "quiz@example.edu", "p@ss/word: #1"


class MailServer:
    def __init__(self, scheme="smtp+tls"):
        self.authority, self.port = trustme.CA(), free_port()
        self.url = f"{scheme}://{quote(USER, safe='')}:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}"
        self.messages, self.replies = [], {}  # what it took, and what it says to some addresses
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.authority.issue_cert("127.0.0.1").configure_cert(context)
        starttls = {"tls_context": context, "require_starttls": True}
        self.options = starttls if scheme == "smtp+tls" else {"ssl_context": context, "auth_require_tls": False}
        self.controller = None

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, authenticator=self.sign_in, **self.options)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    @staticmethod
    def sign_in(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (USER.encode(), PASSWORD.encode()), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        reply = self.replies.get(address, "250 OK") if session.authenticated else "530 Sign in first"
        if reply.startswith("250"):
            envelope.rcpt_tos.append(address)
        return reply

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    @property
    def recipients(self):
        return [message["To"] for message in self.messages]

    def last_link(self):
        return next(word for word in self.messages[-1].get_content().split() if word.startswith("http"))
