from tests.service.access import SIGNED_IN

PAGES = {"POST preview/line/": SIGNED_IN, "POST preview/text/": SIGNED_IN}
CALLS = {}
