"""Giving sections and named groups dates of their own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lossquiz.accounts.models import User
from lossquiz.assessment.grading.rescoring import follow_terms
from lossquiz.assessment.problemsets import dates, history
from lossquiz.assessment.problemsets.access import editing, lock_class, problem_set_for
from lossquiz.assessment.problemsets.exam_ends import finished_exams_kept
from lossquiz.assessment.problemsets.models import Assignment, ProblemSet
from lossquiz.assessment.problemsets.policy import LONGEST_CODE
from lossquiz.assessment.problemsets.validation import require_complete, require_windows
from lossquiz.assessment.problemsets.windows import Sitting
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import STAFF, Membership
from lossquiz.courses.sections import Sections

MOST_SITTINGS, MOST_SECTIONS, LONGEST_NAME = 50, 200, 100


class Planned(NamedTuple):
    sitting: Sitting
    students: Sequence[str] = ()  # the usernames of those who are in it whatever their section
    size: int = 0  # with its sections' students


class Timetable(NamedTuple):
    sittings: list[Planned]
    only_sittings: bool
    others: int  # students in no sitting


def timetable(user: User, id: int) -> Timetable:
    problem_set, _ = problem_set_for(user, id, STAFF)
    students = dates.class_of(problem_set)
    sizes = Counter(each.sitting for each in students)
    planned = [
        Planned(each, [own.member.user.username for own in students if own.group == each.name], sizes[each])
        for each in problem_set.timetable
    ]
    return Timetable(planned, problem_set.only_sittings, sizes[None])


def arrange(user: User, id: int, planned: Sequence[Planned], *, only_sittings: bool, reopen: bool = False) -> None:
    """Replaces the sittings. Finished exams stay finished, unless told to `reopen` those that ran out."""
    with editing(user, id) as problem_set:
        sittings, groups = _tidied(problem_set, planned), _groups(problem_set, planned)
        if only_sittings and not sittings:
            raise Refusal("With no sitting, nobody would be given this problem set.")
        Assignment.objects.bulk_create(
            (Assignment(problem_set=problem_set, member_id=id) for id in groups), ignore_conflicts=True
        )
        lock_class(problem_set)
        before, windows = _state(problem_set), dates.windows_of(problem_set)
        with finished_exams_kept(problem_set, reopen=reopen):
            problem_set.sittings, problem_set.only_sittings = [each.stored() for each in sittings], only_sittings
            require_windows(problem_set)
            problem_set.save(update_fields=["sittings", "only_sittings"])
            regrouped = _regroup(problem_set, groups)
        for assignment in dates.class_of(problem_set):
            dates.require_given_if_begun(assignment)
        if problem_set.published_at:
            require_complete(problem_set)
            said = _changes(before, _state(problem_set), problem_set.course.time_zone)
            said += ["Changed who is in which sitting."] * regrouped + [history.REOPENED] * reopen
            if said:
                dates.record_for_class(problem_set, user, " ".join(said), windows)
                follow_terms(problem_set)


def replace(user: User, id: int, name: str | None, new: Planned | None, *, reopen: bool = False) -> None:
    """Adds, changes or removes one sitting, and leaves the others as they are now."""
    with editing(user, id):
        current = timetable(user, id)
        names = [each.sitting.name for each in current.sittings]
        if name is not None and name not in names:
            raise Refusal("That sitting has been renamed or removed meanwhile, so nothing was saved.", 409)
        place = len(names) if name is None else names.index(name)
        current.sittings[place : place + 1] = [new] if new else []
        arrange(user, id, current.sittings, only_sittings=current.only_sittings, reopen=reopen)


def give_to(user: User, id: int, *, only_sittings: bool) -> None:
    with editing(user, id):
        arrange(user, id, timetable(user, id).sittings, only_sittings=only_sittings)


def _tidied(problem_set: ProblemSet, planned: Sequence[Planned]) -> list[Sitting]:
    if len(planned) > MOST_SITTINGS or sum(len(each.sitting.sections) for each in planned) > MOST_SECTIONS:
        raise Refusal(f"A problem set has at most {MOST_SITTINGS} sittings, for {MOST_SECTIONS} sections in all.")
    known = Sections(Membership.objects.filter(course_id=problem_set.course_id))
    sittings = [each.sitting._replace(sections=tuple(map(known.named, each.sitting.sections))) for each in planned]
    for each in sittings:
        if not all(0 < len(name) <= LONGEST_NAME for name in (each.name, *each.sections)):
            raise Refusal(f"The name of a sitting or a section has from 1 to {LONGEST_NAME} characters.")
        if len(each.access_code) > LONGEST_CODE:
            raise Refusal(f"An access code has at most {LONGEST_CODE} characters.")
    _require_once((each.name for each in sittings), "Two sittings are named “{}”.")
    _require_once((name for each in sittings for name in each.sections), "The section “{}” can be in only one sitting.")
    return sittings


def _groups(problem_set: ProblemSet, planned: Sequence[Planned]) -> dict[int, str]:
    """The sitting of each member who is named."""
    members = {each.member.user.username.lower(): each.member_id for each in dates.class_of(problem_set)}
    named = [(username.lower(), each.sitting.name) for each in planned for username in each.students]
    if unknown := [username for username, _ in named if username not in members]:
        raise Refusal(f"No student of this course has the username “{unknown[0]:.150}”.")
    _require_once((username for username, _ in named), "{} can be named only once.")
    return {members[username]: name for username, name in named}


def _require_once(names: Iterable[str], refusal: str) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise Refusal(refusal.format(repeated[0]))


def _regroup(problem_set: ProblemSet, groups: Mapping[int, str]) -> bool:
    """Says whether anybody moved. Somebody who is dropped keeps their sitting, in case they come back."""
    current = problem_set.assignments.filter(member__dropped_at=None)
    moved = [each for each in current if each.group != groups.get(each.member_id, "")]
    for each in moved:
        each.group = groups.get(each.member_id, "")
    Assignment.objects.bulk_update(moved, ["group"], batch_size=100)
    return bool(moved)


def _state(problem_set: ProblemSet) -> tuple[dict[str, Sitting], bool]:
    return {each.name: each for each in problem_set.timetable}, problem_set.only_sittings


def _changes(before: tuple[dict[str, Sitting], bool], after: tuple[dict[str, Sitting], bool], zone: str) -> list[str]:
    (old, was_only), (new, is_only) = before, after
    said = [f"Removed the sitting “{name}”." for name in old if name not in new]
    for name, sitting in new.items():
        changed = "; ".join(history.differences(old.get(name, Sitting(name))._asdict(), sitting._asdict(), zone))
        if changed or name not in old:
            said.append(f"{'Changed' if name in old else 'Added'} the sitting “{name}”{changed and ': '}{changed}.")
    return said + [f"Gave it to {'the sittings only' if is_only else 'the whole class'}."] * (was_only != is_only)
