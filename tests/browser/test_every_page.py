"""One page of each kind that links lead to: no axe violation, a fit on a phone, and nothing loaded from elsewhere."""

import re

from tests.support.pages import check_page

LINKS = "links => links.filter(link => link.origin == location.origin).map(link => link.pathname)"


def kind_of(path):
    return re.sub(r"\d+|(?<=^/learn/)[^/]+|(?<=^/cards/)[^/]+", "*", path)


def test_every_page(demo, visit):
    demo.sql(f"UPDATE accounts_user SET is_admin = true WHERE username = '{demo.instructor['username']}'")
    seen, requested = set(), []
    for person, width, scheme in (demo.students[0], 340, "light"), (demo.instructor, 375, "dark"):
        page = visit(demo, person, viewport={"width": width, "height": 800}, color_scheme=scheme)
        page.on("request", lambda request: requested.append(request.url))
        paths, own = ["/"], {"/"}
        for path in paths:
            reply = page.request.get(path)
            assert reply.ok, path
            if "html" not in reply.headers["content-type"] or "content-disposition" in reply.headers:
                continue
            page.goto(path)
            if kind_of(path) not in seen:
                seen.add(kind_of(path))
                check_page(page)
            for link in page.eval_on_selector_all("a[href]", LINKS):
                if kind_of(link) not in own:
                    own.add(kind_of(link))
                    paths.append(link)
    assert len(seen) > 50
    assert all(url.startswith(demo.url) for url in requested)
