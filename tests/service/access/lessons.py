from tests.service.access import ANYONE

PAGES = {
    "GET learn/": ANYONE,
    "GET learn/{lesson}/": ANYONE,
    "POST learn/{lesson}/": ANYONE,
    "POST learn/{lesson}/preview/{part}/": ANYONE,
    "POST learn/{lesson}/restart/": ANYONE,
}
CALLS = {}


def ids(world):
    return {"lesson": "through-the-origin"}


def bodies(ids):
    return {"POST learn/{lesson}/": {"_question": "slope", "slope": "2"}}
