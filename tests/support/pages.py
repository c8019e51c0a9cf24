"""Getting about in a browser, and what every page must satisfy."""

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LOOKS = ["color-contrast", "link-in-text-block", "target-size"]  # the rules that a scheme or a width can change
_RECEIVED = (
    "performance.getEntries().filter(each => each.encodedBodySize).map(each => [each.name, each.encodedBodySize])"
)


def check_page(page, **options):
    """As it is now: no axe violation, and no sideways scrolling."""
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    rules = {"target-size": {"enabled": True}} | options.pop("rules", {})
    results = Axe().run(page, options={"resultTypes": ["violations"], "rules": rules, **options})
    assert not results.violations_count, (page.url, results.generate_report())
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def check_access(page, scheme, width, rules=WCAG, contrast=True):
    """Contrast is by far the slowest rule on a long page."""
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    check_page(page, runOnly=rules, rules={"color-contrast": {"enabled": contrast}})


def check_both_looks(page):
    check_access(page, "dark", 375)
    check_access(page, "light", 1280, LOOKS)


def check_weight(page, site):
    """As the browser received it, the maths font aside."""
    sizes = dict(page.evaluate(_RECEIVED))
    assert all(address.startswith(site.url) for address in sizes)
    assert 4000 < sum(size for address, size in sizes.items() if "/fonts/" not in address) < 100_000, page.url


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
