from tests.service.access import STAFF

PAGES = {
    "GET courses/{course}/gradebook/": STAFF,
    "GET courses/{course}/gradebook.csv": STAFF,
    "POST courses/{course}/gradebook/retry/": STAFF,
}
CALLS = {
    "GET courses/{course}/gradebook.csv": STAFF,
}
