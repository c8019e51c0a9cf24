from tests.service.access import INSTRUCTOR, STAFF

PAGES = {
    "GET courses/{course}/insight/": STAFF,
    "POST courses/{course}/insight/follow-up/": INSTRUCTOR,
    "GET problem-sets/{set}/insight/": STAFF,
}
CALLS = {
    "GET courses/{course}/insight": STAFF,
    "POST courses/{course}/insight/follow-up": INSTRUCTOR,
    "GET problem-sets/{set}/insight": STAFF,
}
