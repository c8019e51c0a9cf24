"""What a person is in a course, when the LMS's launches say one thing and its roster another.

Moodle's non-editing teacher is an instructor in a launch and a learner in the roster. A teacher who has switched
role is the reverse. So the last word of each is kept, and the standing comes from both.
"""

from lossquiz.courses.models import STAFF
from lossquiz.lti.models import Person, Standing


def hear_launch(person: Person, said: Standing) -> None:
    person.launched_as = said
    if not has_switched(person):
        person.standing = _agreed(person)


def hear_roster(person: Person, said: Standing) -> None:
    if said != person.listed_as:
        if person.listed_as:  # a real change, which outdates the last launch
            person.launched_as = ""
        person.listed_as = said
        person.standing = _agreed(person)


def has_switched(person: Person) -> bool:
    """Whether they are staff whose last launch was as somebody else. Only the roster or an instructor demotes them."""
    is_staff = person.standing in STAFF and person.is_active and person.member is not None and person.member.is_staff
    return is_staff and person.launched_as not in ("", *STAFF) and person.listed_as in ("", *STAFF)


def _agreed(person: Person) -> str:
    launched, listed = person.launched_as, person.listed_as
    if launched and listed and (launched in STAFF) != (listed in STAFF):
        return Standing.ASSISTANT if launched in STAFF else listed
    return launched or listed
