from tests.service.access import INSTRUCTOR, STAFF

PAGES = {
    "GET courses/{course}/gradebook/": STAFF,
    "GET courses/{course}/gradebook.csv": STAFF,
    "GET courses/{course}/gradebook/export/": STAFF,
    "GET courses/{course}/gradebook/weights/": INSTRUCTOR,
    "POST courses/{course}/gradebook/retry/": STAFF,
}
CALLS = {
    "GET courses/{course}/gradebook": STAFF,
    "GET courses/{course}/gradebook.csv": STAFF,
    "GET courses/{course}/gradebook.xlsx": STAFF,
    "POST courses/{course}/gradebook/blackboard": STAFF,
    "GET courses/{course}/weights": STAFF,
    "PUT courses/{course}/weights": INSTRUCTOR,
}


def bodies(ids):
    return {"PUT courses/{course}/weights": {"categories": []}}
