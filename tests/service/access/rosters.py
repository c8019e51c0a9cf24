from lossquiz.accounts.models import User
from tests.service.access import ADMIN, INSTRUCTOR, SIGNED_IN

PAGES = {
    "GET courses/{course}/roster/": INSTRUCTOR,
    "GET courses/{course}/invitations/": INSTRUCTOR,
    "POST courses/{course}/invitations/": INSTRUCTOR,
    "GET courses/{course}/invitations.csv": INSTRUCTOR,
    "GET invitations/{text}/": set(),
    "GET courses/": ADMIN,
    "GET courses/{course}/hand-over/": ADMIN,
    "GET courses/{course}/delete/": INSTRUCTOR,
    "POST courses/{course}/archive/": INSTRUCTOR,
    "GET courses/{course}/copy/": INSTRUCTOR,
    "GET courses/{course}/people/{member}/data/": INSTRUCTOR,
    "GET courses/{course}/people/{member}/merge/": INSTRUCTOR,
    "GET courses/{course}/people/{member}/merge/{other}/": INSTRUCTOR,
    "GET accounts/{user}/data/": ADMIN,
    "GET accounts/me/data.json": SIGNED_IN,
}
CALLS = {
    "POST courses/{course}/roster": INSTRUCTOR,
    "GET courses/{course}/invitations": INSTRUCTOR,
    "GET courses/{course}/invitations/mail": INSTRUCTOR,
    "POST courses/{course}/invitations/mail": INSTRUCTOR,
    "POST courses/{course}/copy": INSTRUCTOR,
    "GET courses/{course}/members/{member}/merge/{other}": INSTRUCTOR,
    "POST courses/{course}/members/{member}/merge/{member}": INSTRUCTOR,
    "DELETE courses/{course}": INSTRUCTOR,
    "POST courses/{course}/hand-over": ADMIN,
    "GET me/data": SIGNED_IN,
    "GET courses/{course}/members/{member}/data": INSTRUCTOR,
    "DELETE courses/{course}/members/{member}/data": INSTRUCTOR,
    "GET accounts/{user}/data": ADMIN,
    "DELETE accounts/{user}/data": ADMIN,
}


def ids(world):
    return {"other": world.course.memberships.create(user=User.objects.create(username="twin"), role="student").pk}


def bodies(ids):
    return {"POST courses/{course}/hand-over": {"username": "outsider"}}
