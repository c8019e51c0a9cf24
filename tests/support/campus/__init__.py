"""A campus's OpenID Connect provider: Django OAuth Toolkit, in a process of its own."""

import subprocess
import sys
from pathlib import Path

import requests

from tests.support.servers import Listener, clean_environment, free_port


class Campus(Listener):
    def __init__(self, site_url, folder):
        self.port = free_port()
        self.issuer = f"http://localhost:{self.port}/o"  # another host than the site's, so that they share no cookies
        self.rules = {"issuer": self.issuer, "client_id": "quiz", "client_secret": "shared", "provider": "Campus ID"}
        command = [
            sys.executable,
            Path(__file__).with_name("server.py"),
            self.port,
            f"{site_url}/accounts/sso/callback/",
        ]
        super().__init__(command, env=clean_environment(), cwd=folder, stderr=subprocess.DEVNULL)

    def answer(self, address, browser=None, **claims):
        """Signs in at the provider if it asks, and gives the address that it sends the browser back to."""
        browser = browser or requests.Session()
        while address.startswith(self.issuer):
            reply = browser.get(address, allow_redirects=False)
            reply = browser.post(address, claims, allow_redirects=False) if reply.status_code == 200 else reply
            address = requests.compat.urljoin(address, reply.headers["Location"])
        return address
