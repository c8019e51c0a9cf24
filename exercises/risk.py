"""The name of `exercises.solver` in 0.1.0, for programs that use it."""

from exercises.solver import *  # noqa: F403
