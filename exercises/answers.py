"""The name of `exercises.checker` in 0.1.0, for programs that use it."""

import sys

from exercises.checker import *  # noqa: F403
from exercises.checker import evaluation

sys.modules[f"{__name__}.evaluation"] = evaluation
