"""How much of a large course its report reads, so that the report takes about as long at any size."""

import random
from collections import Counter
from dataclasses import replace

from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.reports.insight.scope import Scope
from lossquiz.reports.insight.scores import Credits

MOST_STUDENTS = 1000
# These two count a question once for each student.
MOST_SCORES = 40_000
MOST_READ = 10_000  # a question's answers cost ten times as much as its score


def sampled(scope: Scope) -> Scope:
    """The scope cut to as many students as can be read in time. Reloading gives the same ones."""
    sizes = Counter(item.problem_set_id for item in scope.items.values()).values() or [1]
    count = min(len(scope.students), MOST_STUDENTS, MOST_SCORES // sum(sizes), MOST_READ // max(sizes))
    chosen = random.Random(0).sample(sorted(scope.students), count)
    return replace(scope, students={id: scope.students[id] for id in chosen})


def left_unread(scope: Scope, credits: Credits) -> list[ProblemSet]:
    """The sets whose answers are not read, because those published later use up the budget."""
    work = Counter(scope.items[id].problem_set_id for earned in credits.values() for id in earned)
    room, unread = MOST_READ, set()
    for each in sorted(scope.problem_sets, key=lambda each: (each.published_at, each.pk), reverse=True):
        if (room := room - work[each.pk]) < 0 and work[each.pk]:
            unread.add(each.pk)
    return [each for each in scope.problem_sets if each.pk in unread]
