"""The released first migration imports this app by the path that it had in 0.1.0, so that path must still lead here."""

import sys

import lossquiz
from lossquiz.assessment import problemsets
from lossquiz.assessment.problemsets import models

sys.modules["lossquiz.problemsets"] = vars(lossquiz)["problemsets"] = problemsets
sys.modules["lossquiz.problemsets.models"] = models
