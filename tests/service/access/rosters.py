from tests.service.access import INSTRUCTOR

PAGES = {
    "GET courses/{course}/roster/": INSTRUCTOR,
    "GET courses/{course}/invitations/": INSTRUCTOR,
    "POST courses/{course}/invitations/": INSTRUCTOR,
    "GET courses/{course}/invitations.csv": INSTRUCTOR,
    "GET invitations/{text}/": set(),
}
CALLS = {
    "POST courses/{course}/roster": INSTRUCTOR,
    "GET courses/{course}/invitations": INSTRUCTOR,
    "GET courses/{course}/invitations/mail": INSTRUCTOR,
    "POST courses/{course}/invitations/mail": INSTRUCTOR,
}
