"""The product's own settings, on a data folder that is thrown away and with no outside service."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory()
for name in [name for name in os.environ if name.startswith("LOSSQUIZ_")] + ["DATABASE_URL", "REDIS_URL", "EMAIL_URL"]:
    os.environ.pop(name, None)
os.environ["LOSSQUIZ_DATA"] = _folder.name

from lossquiz.settings import *  # noqa: E402, F403
