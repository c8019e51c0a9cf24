"""What a merge does with each row that points to an account, a place in a course or an assignment."""

from enum import Enum, auto
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, UniqueConstraint

from lossquiz.accounts.models import User
from lossquiz.courses.models import Course, Membership
from lossquiz.rosters.belongings import keys_to, path_between


class Rule(Enum):
    MOVES = auto()  # to the account that is kept: the rows of this course, or all if the other account is closed
    ENDS = auto()  # it is deleted with what it points to
    COURSEWORK = auto()  # see `coursework`


# A test fails for a key that is missing here.
RULES = {
    "accounts.ApiToken.user": Rule.ENDS,
    "accounts.Identity.user": Rule.ENDS,
    "accounts.SecondFactor.user": Rule.ENDS,
    "authoring.Revision.author": Rule.MOVES,
    "authoring.SelfTest.author": Rule.MOVES,
    "cards.Memory.user": Rule.MOVES,
    "corrections.Outcome.member": Rule.MOVES,
    "corrections.Regrade.by": Rule.MOVES,
    "corrections.Remarked.assignment": Rule.ENDS,
    "corrections.Review.replied_by": Rule.MOVES,
    "courses.Membership.user": Rule.ENDS,
    "exports.Paper.student": Rule.MOVES,
    "grading.Verdict.by": Rule.MOVES,
    "insight.Summary.assignment": Rule.ENDS,
    "lessons.Answer.user": Rule.MOVES,
    "lti.Person.lookalike": Rule.MOVES,
    "lti.Person.member": Rule.MOVES,
    "lti.Visit.user": Rule.MOVES,
    "marking.Lease.marker": Rule.ENDS,
    "notices.Feed.user": Rule.ENDS,
    "notices.Receipt.user": Rule.ENDS,
    "notices.Subscription.user": Rule.ENDS,
    "practice.Round.user": Rule.MOVES,
    "problemsets.Assignment.member": Rule.COURSEWORK,
    "problemsets.Event.by": Rule.MOVES,
    "problemsets.Event.student": Rule.MOVES,
    "problemsets.GenerationJob.student": Rule.MOVES,
    "problemsets.Question.assignment": Rule.COURSEWORK,
    "problemsets.Question.student": Rule.COURSEWORK,
    "rosters.InvitationJob.member": Rule.ENDS,
    "rosters.InvitationJob.sender": Rule.MOVES,
    "rosters.MailedInvitation.member": Rule.ENDS,
}


def move(other: Membership, kept: Membership, *, closing: bool) -> None:
    for model, old, new in (User, other.user, kept.user), (Membership, other, kept):
        for key in keys_to(model):
            if RULES[str(key)] is Rule.MOVES:
                rows = key.model._base_manager.filter(**{key.name: old})
                if closing:
                    _hand_over(rows, key.name, new)
                elif path := path_between(key.model, Course):
                    _hand_over(rows.filter(**{path: kept.course_id}), key.name, new)


def _hand_over(rows: QuerySet[Any], key: str, owner: User | Membership) -> None:
    """Gives the rows to a new owner. Where only one may exist, such as a card's memory, the owner's own stays."""
    for constraint in rows.model._meta.constraints:
        if isinstance(constraint, UniqueConstraint) and key in constraint.fields:
            same = {name: OuterRef(name) for name in constraint.fields} | {key: owner}
            rows = rows.exclude(Exists(rows.model._base_manager.filter(**same)))
    rows.update(**{key: owner})
