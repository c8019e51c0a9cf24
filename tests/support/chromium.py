"""Chromium, as the tests drive it."""

import json
import shutil
from contextlib import contextmanager

NAMES = "chromium", "chromium-browser", "google-chrome"


def find_chromium(*rather):
    return next(filter(None, map(shutil.which, [*rather, *NAMES])), None)


@contextmanager
def blocking_third_parties(browser_type, program, profile):
    """A browser that denies a frame from another site its cookies and storage, which the headless shell cannot."""
    (profile / "Default").mkdir()
    (profile / "Default" / "Preferences").write_text(json.dumps({"profile": {"cookie_controls_mode": 1}}))
    with browser_type.launch_persistent_context(profile, executable_path=program) as context:
        yield context
