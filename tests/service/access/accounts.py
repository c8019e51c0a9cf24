from tests.service.access import ADMIN, ANYONE, SIGNED_IN, STAFF, STUDENT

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
    "GET accounts/signing-in/": ADMIN,
    "POST accounts/{user}/second-factor/remove/": ADMIN,
    "GET accounts/code/": SIGNED_IN,
    "GET accounts/me/second-factor/": STAFF | {"outsider"},
    "GET accounts/sso/": set(),  # while the site has no provider
    "GET accounts/sso/callback/": set(),
    "GET accounts/connect/": ANYONE,
    "POST accounts/logout/": ANYONE,
}
CALLS = {}
