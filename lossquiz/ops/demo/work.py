"""Made-up answers, marked by the real grader, so that the sample course has something to report."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from random import Random

from exercises.kinds import Kind, kind_of
from lossquiz.assessment.grading import records
from lossquiz.assessment.grading.marking import marked, new_verdicts
from lossquiz.assessment.grading.models import Reveal, Submission, Verdict
from lossquiz.assessment.problemsets.access import assignment_of
from lossquiz.assessment.problemsets.issuing import fill
from lossquiz.assessment.problemsets.models import Key, ProblemSet, Purpose, Question
from lossquiz.courses.models import Membership

JUSTIFICATIONS = {  # with the mark and comment for each
    "Moving it either way makes the average loss larger.": (100, "Just so."),
    "It is in the middle of the readings.": (50, "Say what that does to the loss."),
    "I tried a few values and this one gave the smallest loss.": (25, "A few trials do not rule out the others."),
}
MOST_TRIES, WEAK = 3, 0.45


def invent_work(problem_set: ProblemSet, ability: Mapping[Membership, float], until: datetime, chance: Random) -> None:
    """Stores a student's made-up answers. `ability` is how likely a student is to get a part right."""
    began = {}
    for member in ability:
        assignment = assignment_of(problem_set, member)
        is_late = problem_set.late_window and chance.random() < 0.15
        began[member.user_id] = until - timedelta(hours=chance.uniform(1, 20) - (30 if is_late else 0))
        assignment.started_at = began[member.user_id] if problem_set.is_exam else None
        assignment.has_opened = assignment.has_begun = True
        assignment.save()
        fill(assignment, Purpose.GRADED)
    issued = Question.objects.filter(item__problem_set=problem_set)
    questions = list(records.for_scoring(issued).order_by("pk"))
    keys = {key.question_id: key for key in Key.objects.filter(question__in=issued)}
    submissions = []
    for question in questions:
        skill, start = ability[question.assignment.member], began[question.student_id]
        tries = 1 if problem_set.is_exam else chance.randint(1, MOST_TRIES) if skill > WEAK else MOST_TRIES
        for number, answers in enumerate(_tries(question, keys[question.pk], skill, tries, chance)):
            at = start + timedelta(minutes=5 * question.item.position + number)
            told = {"told": question.terms.timing_told(at), "is_blind": question.terms.is_blind}
            submissions.append(
                Submission(question=question, answers=answers, arrived_at=at, idempotency_key=f"{number}", **told)
            )
        if skill < WEAK and not problem_set.is_exam and chance.random() < 0.2:
            Reveal.objects.create(question=question, at=start + timedelta(minutes=30))
    Submission.objects.bulk_create(submissions)
    Verdict.objects.bulk_create(
        verdict
        for question, work in zip(questions, records.work_on(questions), strict=True)
        for verdict in new_verdicts((), marked(question, keys[question.pk], work).answers, keys[question.pk])
    )
    records.cache_scores(issued)


def _tries(question: Question, key: Key, skill: float, tries: int, chance: Random) -> Iterator[dict[str, str]]:
    left = [kind_of(part | key.parts[part["id"]]) for part in question.parts]
    for _ in range(tries):
        if left:
            answers = {kind.part["id"]: _answer(kind, skill, chance) for kind in left}
            left = [kind for kind in left if answers[kind.part["id"]] in kind.wrong_answers()]
            yield answers


def _answer(kind: Kind, skill: float, chance: Random) -> str:
    if kind.is_marked_by_hand:
        return chance.choice(list(JUSTIFICATIONS))
    wrong = kind.wrong_answers()
    if not wrong or chance.random() < skill:
        return kind.example(kind.part["key"])
    return chance.choices(wrong, [0.5**place for place in range(len(wrong))])[0]
