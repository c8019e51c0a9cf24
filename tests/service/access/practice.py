from lossquiz.study.practice.tickets import Ticket
from tests.service.access import ANYONE

PAGES = {
    "GET practice/": ANYONE,
    "GET practice/working/": ANYONE,
    "POST practice/working/preview/": ANYONE,
    "GET practice/next/": ANYONE,
    "GET practice/questions/{ticket}/": ANYONE,
    "GET practice/questions/{forged}/": set(),
    "POST practice/questions/{ticket}/preview/{part}/": ANYONE,
    "POST practice/questions/{ticket}/hints/{hint}/": ANYONE,
    "POST practice/questions/{ticket}/give-up/": ANYONE,
}
CALLS = {}


def ids(world):
    own, other = (Ticket("best-slope", 2, "R, n, h", "").signed.split(".") for _ in range(2))
    return {"ticket": ".".join(own), "forged": f"{own[0]}.{other[1]}"}
