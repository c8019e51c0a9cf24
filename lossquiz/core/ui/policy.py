from base64 import b64encode
from hashlib import sha256


def style_source(css: str) -> str:
    """The source by which a content security policy admits a `<style>` that holds just this."""
    return f"'sha256-{b64encode(sha256(css.encode()).digest()).decode()}'"
