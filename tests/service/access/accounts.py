from tests.service.access import ADMIN, ANYONE, SIGNED_IN, STUDENT

PAGES = {
    "GET accounts/login/": ANYONE,
    "GET accounts/password_reset/": ANYONE,
    "GET accounts/reset/{text}/{text}/": ANYONE,
    "GET accounts/setup/{text}/": set(),
    "GET accounts/me/": SIGNED_IN,
    "GET accounts/me/details/": SIGNED_IN,
    "GET accounts/password_change/": SIGNED_IN,
    "POST accounts/tokens/{token}/revoke/": STUDENT,
    "GET accounts/": ADMIN,
    "GET accounts/new/": ADMIN,
    "GET accounts/{user}/": ADMIN,
    "POST accounts/{user}/reset-link/": ADMIN,
    "POST accounts/logout/": SIGNED_IN,
}
CALLS = {}
