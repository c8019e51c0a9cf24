from tests.service.access import ANYONE

PAGES = {
    "GET learn/": ANYONE,
    "GET learn/{lesson}/": ANYONE,
}
CALLS = {}


def ids(world):
    return {"lesson": "through-the-origin"}
