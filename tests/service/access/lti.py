from lossquiz.lti import platforms
from tests.service.access import ADMIN, ANYONE, INSTRUCTOR

FROM_AN_LMS = set()  # a sign-in is not enough; tests/lti has the launches

PAGES = {
    "GET lti/login": ANYONE,
    "GET lti/login/{platform}": ANYONE,
    "GET lti/check": ANYONE,
    "POST lti/launch": ANYONE,
    "GET lti/jwks": ANYONE,
    "POST lti/confirm": FROM_AN_LMS,
    "GET lti/register": FROM_AN_LMS,
    "GET lms/start/": FROM_AN_LMS,
    "GET lms/choose/": FROM_AN_LMS,
    "GET lms/tie/": FROM_AN_LMS,
    "GET courses/{course}/lms/": INSTRUCTOR,
    "POST courses/{course}/lms/": INSTRUCTOR,
    "GET courses/{course}/lms/{link}/": INSTRUCTOR,
    "POST courses/{course}/lms/{link}/": INSTRUCTOR,
    "POST courses/{course}/lms/time-zone/": INSTRUCTOR,
    "GET platforms/": ADMIN,
    "GET platforms/new/": ADMIN,
    "GET platforms/{platform}/": ADMIN,
    "POST platforms/deployments/{deployment}/": ADMIN,
    "POST platforms/invitations/{platform}/withdraw/": ADMIN,
    "POST platforms/rotate-key/": ADMIN,
}
CALLS = {
    "GET lti/platforms": ADMIN,
    "POST lti/invitations": ADMIN,
    "GET courses/{course}/lms/contexts": INSTRUCTOR,
    "POST courses/{course}/lms/sync": INSTRUCTOR,
    "GET courses/{course}/lms/matches": INSTRUCTOR,
    "POST courses/{course}/lms/matches/{member}": INSTRUCTOR,
    "GET courses/{course}/lms/links": INSTRUCTOR,
    "GET courses/{course}/lms/links/{link}/scores": INSTRUCTOR,
    "POST courses/{course}/lms/links/{link}/resend": INSTRUCTOR,
}


def ids(world):
    platform = platforms.add(platforms.Details("https://lms.test", "client", *["https://lms.test/end"] * 3), ["1"])
    link = platform.site.contexts.create(course=world.course).links.create(platform=platform)
    return {"platform": platform.pk, "deployment": platform.deployments.get().pk, "link": link.pk}


def bodies(ids):
    return {"POST lti/invitations": {"name": "LMS"}, "POST courses/{course}/lms/matches/{member}": {"same": True}}
