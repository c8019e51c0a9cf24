"""Addresses to store or pass on. Unlike those from `reverse`, they never hold the token of a launch from an LMS."""

from typing import Any

from django.conf import settings
from django.urls import get_script_prefix, reverse


def site_path(route: str, *arguments: object, **options: Any) -> str:
    return "/" + reverse(route, args=arguments, **options).removeprefix(get_script_prefix())


def public_url(route: str, *arguments: object, **options: Any) -> str:
    return settings.PUBLIC_URL + site_path(route, *arguments, **options)
