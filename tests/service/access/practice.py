from tests.service.access import SIGNED_IN

PAGES = {"GET practice/": SIGNED_IN}
CALLS = {}
