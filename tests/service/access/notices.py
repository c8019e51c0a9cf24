from lossquiz.notices.models import Feed
from tests.service.access import ANYONE, SIGNED_IN

PAGES = {
    "POST notices/dismiss/": SIGNED_IN,
    "POST courses/{course}/notices/dismiss/": SIGNED_IN,  # the course only says where to go next
    "GET accounts/me/notices/": SIGNED_IN,
    "GET calendar/{feed}.ics": ANYONE,
}
CALLS = {
    "GET me/notices": SIGNED_IN,
    "DELETE me/notices/{text}": SIGNED_IN,
    "GET me/notice-choices": SIGNED_IN,
    "PATCH me/notice-choices": SIGNED_IN,
}


def ids(world):
    return {"feed": Feed.objects.get_or_create(user=world.people["student"].user)[0].token}


def bodies(ids):
    return {"PATCH me/notice-choices": {"calendar": True}}
