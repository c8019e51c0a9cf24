from tests.service.access import STAFF

PAGES = {
    "GET problem-sets/{set}/students/{user}/": STAFF,
}
CALLS = {}
