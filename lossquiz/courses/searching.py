"""Finding people in a list, whatever the case, accents or order of what is typed."""

import unicodedata

from django.db.models import QuerySet

from lossquiz.courses.models import Membership

SEARCHED = ("user__name", "user__username", "user__email", "login", "student_number")
MOST_WORDS = 10


def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))


def matching(members: QuerySet[Membership], search: str = "", section: str = "") -> QuerySet[Membership]:
    """Compared here, since SQLite knows the case of ASCII letters only, and neither database ignores accents."""
    if section:
        members = members.filter(section=section)
    if words := folded(search).replace(",", " ").split()[:MOST_WORDS]:
        texts = {id: folded(" ".join(fields)) for id, *fields in members.values_list("pk", *SEARCHED)}
        members = members.filter(pk__in=[id for id, text in texts.items() if all(word in text for word in words)])
    return members


def sections(course_id: int) -> list[str]:
    named = Membership.objects.filter(course_id=course_id).exclude(section="")
    return list(named.order_by("section").values_list("section", flat=True).distinct())
