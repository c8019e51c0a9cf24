"""A person's first tries, from their practice and from coursework whose verdicts they have been shown."""

from collections.abc import Iterator
from itertools import islice

from django.contrib.auth.models import AnonymousUser

from exercises.families import catalogue
from exercises.verdicts import Verdict
from lossquiz.accounts.models import User
from lossquiz.assessment.grading.records import for_scoring, work_on
from lossquiz.assessment.grading.scoring import score
from lossquiz.assessment.problemsets.models import Question, Retired
from lossquiz.courses.access import places_of
from lossquiz.study.models import Round
from lossquiz.study.practice.mastery import Try

MOST_ROUNDS, MOST_COURSEWORK = 500, 100  # the latest questions of each kind


def tries_of(user: User | AnonymousUser) -> list[Try]:
    """The person's first tries, newest first. A visitor has none."""
    if not user.is_authenticated:
        return []
    tries = (each for each in [*_in_practice(user), *_in_coursework(user)] if each.family in catalogue())
    return sorted(tries, key=lambda each: each.at, reverse=True)


def _in_practice(user: User) -> Iterator[Try]:
    rounds = Round.objects.filter(user=user).order_by("-pk")[:MOST_ROUNDS]
    for at, family, level, work in rounds.values_list("started_at", "family", "level", "work"):
        for part, (right, mistake) in work["first_tries"].items():
            yield Try(at, family, level, part, right, mistake)


def _in_coursework(user: User) -> Iterator[Try]:
    own = Question.objects.filter(assignment__member__in=places_of(user), cached_score__isnull=False)
    latest = for_scoring(own.exclude(retired=Retired.VOIDED)).order_by("-pk")[:MOST_COURSEWORK]
    shown = [question for question in latest if not question.terms.withholds_verdicts]
    for question, work in zip(shown, work_on(shown), strict=True):
        family, level = question.item.family, question.item.level
        for part, scored in score(work).parts.items():
            tries = (
                Try(entry.answer.arrived_at, family, level, part, told.verdict == Verdict.CORRECT, told.mistake)
                for entry in scored.entries
                if (told := entry.feedback) and told.verdict in (Verdict.CORRECT, Verdict.INCORRECT)
            )
            yield from islice(tries, 1)
