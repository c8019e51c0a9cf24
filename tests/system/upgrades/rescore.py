"""Prints every student's grade as it is stored, and again once each score is worked out anew, at the given moment."""

import json
import sys
from datetime import datetime

import time_machine

from lossquiz.ops.server.startup import set_up


def grades_now():
    from lossquiz.assessment.grading import records, submitting
    from lossquiz.assessment.grading.totals import grades
    from lossquiz.assessment.problemsets.models import ProblemSet, Question

    found = {}
    for problem_set in ProblemSet.objects.all():
        members = list(problem_set.course.memberships.filter(role="student").select_related("user"))
        graded = grades([problem_set], members)
        for member in members:
            grade = graded[member.user_id, problem_set.pk]
            questions = records.for_scoring(Question.objects.filter(student=member.user_id, retired="").order_by("pk"))
            found[member.user.username] = {
                "points": str(grade.points or 0),
                "closes_at": grade.closes_at and grade.closes_at.isoformat(),
                "drafts": list(filter(None, map(submitting.unsent, questions))),
            }
    return found


def rescore():
    from django.db import transaction

    from lossquiz.assessment.grading.rescoring import follow_terms
    from lossquiz.assessment.problemsets.models import ProblemSet
    from lossquiz.core.work.sweeper import sweep

    for problem_set in ProblemSet.objects.all():
        with transaction.atomic():
            follow_terms(problem_set)
    while sweep():
        pass


if __name__ == "__main__":
    set_up()
    with time_machine.travel(datetime.fromisoformat(sys.argv[1])):
        stored = grades_now()
        rescore()
        json.dump([stored, grades_now()], sys.stdout)
