"""What every page that a visitor can open must satisfy."""

from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LOOKS = ["color-contrast", "link-in-text-block", "target-size"]  # the rules that a scheme or a width can change
_RECEIVED = (
    "performance.getEntries().filter(each => each.encodedBodySize).map(each => [each.name, each.encodedBodySize])"
)


def check_access(page, scheme, width, rules=WCAG, contrast=True):
    """No axe violation and no sideways scrolling. Contrast is by far the slowest rule on a long page."""
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    options = {"runOnly": rules, "resultTypes": ["violations"], "rules": {"color-contrast": {"enabled": contrast}}}
    results = Axe().run(page, options=options)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url


def check_both_looks(page):
    check_access(page, "dark", 375)
    check_access(page, "light", 1280, LOOKS)


def check_weight(page, site):
    """As the browser received it, the maths font aside."""
    sizes = dict(page.evaluate(_RECEIVED))
    assert all(address.startswith(site.url) for address in sizes)
    assert 4000 < sum(size for address, size in sizes.items() if "/fonts/" not in address) < 100_000, page.url
