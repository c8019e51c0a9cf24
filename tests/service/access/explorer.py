from tests.service.access import ANYONE

PAGES = {
    "GET explore/": ANYONE,
    "POST explore/": ANYONE,
    "GET explore/brief/": ANYONE,
    "POST explore/brief/": ANYONE,
    "GET explore/exact/": ANYONE,
    "POST explore/exact/": ANYONE,
    "GET explore/projected/": ANYONE,
}
CALLS = {}
