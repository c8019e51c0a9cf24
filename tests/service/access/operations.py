from tests.service.access import ADMIN

PAGES = {"GET status/": ADMIN, "POST status/jobs/{text}/retry/": ADMIN, "POST status/scores/resend/": ADMIN}
CALLS = {"GET status": ADMIN, "POST status/jobs/{text}/retry": ADMIN, "POST status/scores/resend": ADMIN}
