"""The released first migration imports this app by the path that it had in 0.1.0, so that path must still lead here."""

import sys

import lossquiz
from lossquiz.assessment import grading
from lossquiz.assessment.grading import models

sys.modules["lossquiz.grading"] = vars(lossquiz)["grading"] = grading
sys.modules["lossquiz.grading.models"] = models
