"""For the tests that run the product as a process, beside an LMS."""

import subprocess

import requests

from tests.lti.mock_lms import Lms
from tests.support.servers import LOSSQUIZ


def lti(site, *words):
    environment = site.environment | {"LOSSQUIZ_URL": site.url}
    return subprocess.run([LOSSQUIZ, "lti", *words], env=environment, capture_output=True, text=True)


def register(site, **options):
    """With the command, while the site is serving."""
    done = lti(site, "add", *(f"--{name.replace('_', '-')}={value}" for name, value in options.items()))
    assert done.returncode == 0, done.stderr
    return done.stdout


def mock_for(site):
    """On `localhost`, which to a browser is another site than 127.0.0.1."""
    return Lms(site.url, lambda: requests.get(f"{site.url}/lti/jwks", timeout=30).json(), host="localhost")
