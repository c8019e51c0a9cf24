from tests.service.access import ANYONE, INSTRUCTOR, MEMBERS, SIGNED_IN, STAFF

PAGES = {
    "GET reset/{text}/{text}/": ANYONE,
    "GET join/{code}/": ANYONE,
    "GET courses/new/": {"instructor", "outsider"},
    "GET courses/{course}/settings/": INSTRUCTOR,
    "GET courses/{course}/people/": STAFF,
    "GET courses/{course}/people/{member}/": INSTRUCTOR,
    "POST courses/{course}/join-link/": INSTRUCTOR,
}
CALLS = {
    "GET courses": SIGNED_IN,
    "GET courses/{course}/members": STAFF,
    "GET courses/{course}": MEMBERS,
    "PATCH courses/{course}": INSTRUCTOR,
    "POST courses": {"instructor", "outsider"},
    "PATCH courses/{course}/members/{member}": INSTRUCTOR,
}
