"""Records what 0.1.0 worked out afresh each time, so that the new rules give every stored answer the same credit."""

from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.models import Q

ON_TIME, LATE, CLOSED, FORGIVEN, OVER = range(5)


def deadlines(policy: Any, own: Any) -> tuple[datetime | None, datetime | None]:
    """When the work was due and when it closed, by the rules of 0.1.0."""
    due_at = max(filter(None, (own.due_at, policy.due_at)), default=None)
    if policy.kind != "exam":
        if due_at is None:
            return None, None
        local = due_at.astimezone(ZoneInfo(policy.course.time_zone))
        due_at = (local + timedelta(days=own.late_days)).astimezone(UTC) if own.late_days else due_at
        closes = due_at.astimezone(local.tzinfo) + timedelta(days=policy.late_window)
        return due_at, closes.astimezone(UTC) if policy.late_window else due_at
    opening = policy.opens_at or policy.published_at
    window = max(policy.due_at - opening, timedelta()) if policy.due_at and opening else timedelta()
    usual = timedelta(minutes=policy.minutes) if policy.minutes else window
    extra = usual * float(max(own.time_factor, own.member.time_factor) - 1) + timedelta(minutes=own.extra_minutes)
    ends = [due_at and due_at + extra, own.handed_in_at]
    if policy.minutes and own.started_at:
        ends.append(own.started_at + usual + extra)
    end = min(filter(None, ends), default=None)
    return end, end


def stamp_timings(apps: Any, _: Any) -> None:
    submissions, drafts = (apps.get_model("grading", name).objects for name in ("Submission", "Draft"))
    for policy in apps.get_model("problemsets", "ProblemSet").objects.select_related("course"):
        is_exam = policy.kind == "exam"
        submissions.filter(question__item__problem_set=policy, was_late=True).update(told=FORGIVEN)
        for own in policy.assignments.select_related("member"):
            due_at, closes_at = deadlines(policy, own)
            if due_at is None or closes_at is None:
                continue
            if own.handed_in_at and closes_at < own.handed_in_at:
                own.ended_at = closes_at
                own.save(update_fields=["ended_at"])
            theirs = Q(question__assignment=own, question__purpose="graded")
            sent, typed = submissions.filter(theirs, arrived_at__gt=due_at), drafts.filter(theirs, saved_at__gt=due_at)
            sent.filter(was_late=False).update(told=LATE)
            typed.update(told=LATE)
            sent.filter(arrived_at__gt=closes_at).update(told=CLOSED)
            typed.filter(saved_at__gt=closes_at).update(told=OVER if is_exam else CLOSED)
            if is_exam:
                sent.filter(was_late=True).update(told=OVER)
    for reveal in apps.get_model("grading", "Reveal").objects.all():
        submissions.filter(question=reveal.question_id, arrived_at__gte=reveal.at).update(told=OVER)


def drop_submitted_parts_from_drafts(apps: Any, _: Any) -> None:
    for draft in apps.get_model("grading", "Draft").objects.all():
        later = draft.question.submissions.filter(arrived_at__gte=draft.saved_at).values_list("answers", flat=True)
        if sent := {part for answers in later for part in answers}:
            draft.answers = {part: text for part, text in draft.answers.items() if part not in sent}
            draft.save(update_fields=["answers"])


def note_who_began(apps: Any, _: Any) -> None:
    assignments = apps.get_model("problemsets", "Assignment").objects
    worked = Q(started_at__isnull=False) | Q(questions__submissions__isnull=False) | Q(questions__draft__isnull=False)
    paid = Q(problem_set__draw__isnull=False, problem_set__items__dropped=True)
    for began in worked, paid:
        assignments.filter(pk__in=assignments.filter(began).values("pk")).update(has_begun=True)
    assignments.filter(Q(has_begun=True) | ~Q(problem_set__kind="exam")).update(has_opened=True)
    apps.get_model("problemsets", "ProblemSet").objects.filter(kind="exam").update(open_book=True)


def hold_rulings_in_points(apps: Any, _: Any) -> None:
    """A lift used to cancel kept points, and kept points used to raise an earlier override."""
    found = apps.get_model("grading", "Adjustment").objects.select_related("question__item").order_by("question", "pk")
    for question, group in groupby(found, lambda ruling: ruling.question):
        rulings, override = list(group), None
        for place, ruling in enumerate(rulings):
            if ruling.points:
                ruling.points = str(Fraction(ruling.points) * Fraction(question.item.points))
            if not ruling.is_floor:
                override = ruling if ruling.points else None
                for floor in () if override else rulings[:place]:
                    floor.points = "0" if floor.is_floor else floor.points
            elif override and ruling.points and Fraction(ruling.points) > Fraction(override.points):
                override.points = ruling.points
        type(rulings[0]).objects.bulk_update(rulings, ["points"])


class Migration(migrations.Migration):
    dependencies = [("grading", "0002_timing_and_points"), ("problemsets", "0004_exam_ends_and_guessing")]

    operations = [
        migrations.RunPython(stamp_timings),
        migrations.RunPython(drop_submitted_parts_from_drafts),
        migrations.RunPython(note_who_began),
        migrations.RunPython(hold_rulings_in_points),
    ]
