from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    """Whether a page's script sent the request, and so wants a fragment or plain text in place of a whole page."""
    return bool(request.htmx)  # type: ignore[attr-defined]  # django-htmx's middleware sets it
