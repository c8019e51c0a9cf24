"""Filters that every template has without loading them."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from exercises import markup
from exercises.figures import Figure, to_svg
from exercises.kinds import kind_of
from exercises.questions.model import OpenPart
from lossquiz.core import rounding

register = template.Library()


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(markup.to_html(text))


@register.filter
def inline(text: str) -> SafeString:
    return mark_safe(markup.to_inline_html(text))


@register.filter
def maths(latex: str) -> SafeString:
    return mark_safe(markup.to_mathml(latex))


register.filter("kind", kind_of)


@register.filter
def as_answer_to(text: str, part: OpenPart) -> SafeString:
    """A key or a mistake, typeset as it would be read from a student."""
    return maths(kind_of(part).typeset(text))


@register.filter
def svg(figure: Figure) -> SafeString:
    """A figure as it is drawn, or the uploaded image that stands in its place."""
    if "image" not in figure:
        return mark_safe(to_svg(figure))
    address = reverse("image", args=[figure["image"]])
    return format_html('<img class="plot" src="{}" alt="{}">', address, figure["description"].replace("$", ""))


@register.filter
def entry(mapping: Mapping[str, str], name: str) -> str:
    return mapping[name]


@register.filter
def minus(number: str) -> str:
    return number.replace("-", "−")


points, percent = register.filter(rounding.points), register.filter(rounding.percent)


@register.filter
def signed(value: Fraction | Decimal) -> str:
    return f"{'+' * (value > 0)}{minus(rounding.points(value))}"


@register.filter
def when(moment: datetime, time_zone: str) -> str:
    local = moment.astimezone(ZoneInfo(time_zone))
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


@register.filter
def way_back(request: HttpRequest | str) -> str:
    """The query with which signing in returns to this page, or to where this page of the accounts would have led."""
    if isinstance(request, str) or request.method != "GET":  # an error page has no request
        return ""
    back = request.GET.get("next") if request.path_info.startswith("/accounts/") else request.get_full_path_info()
    return f"?{urlencode({'next': back}, safe='/')}" if back else ""


@register.filter
@cache
def asset(path: str) -> str:
    return static(path)
