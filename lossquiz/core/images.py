"""Cleans an uploaded image. Only its pixels are kept, so no location, camera or hidden file comes with them."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from lossquiz.core.refusal import Refusal

FORMATS = "PNG", "JPEG", "GIF", "WEBP"  # Pillow tries no other decoder
MOST_UPLOADED = 10 * 2**20  # bytes
MOST_PIXELS = 17_000_000  # once opened. A JPEG is opened at down to an eighth of its width, so it may have more
QUALITY, SHRINK = 85, 0.8
_TOO_MANY_PIXELS = f"That image has more than {MOST_PIXELS // 10**6} million pixels. Scale it down."


class NoImage(Refusal):
    """The file is in another format, or is damaged."""


class Cleaned(NamedTuple):
    content: bytes
    format: str  # `png` or `jpeg`: the file's extension, and its media type after `image/`


def cleaned(content: bytes, *, longest_side: int, most_bytes: int) -> Cleaned:
    """The image upright and on white, scaled down until it is within both limits. Raises `Refusal`."""
    if len(content) > MOST_UPLOADED:
        raise Refusal(f"An image may have {MOST_UPLOADED // 2**20} MB at most.", 413)
    image, is_photograph = _pixels(content, longest_side)
    if not is_photograph and len((sharp := _saved(image, "png")).content) <= most_bytes:
        return sharp
    while len((saved := _saved(image, "jpeg")).content) > most_bytes:
        image = ImageOps.scale(image, SHRINK)
    return saved


def _pixels(content: bytes, longest_side: int) -> tuple[Image.Image, bool]:
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as opened:
            share = min(longest_side / max(opened.size), 1)
            opened.draft(None, (max(int(opened.width * share), 1), max(int(opened.height * share), 1)))
            if opened.width * opened.height > MOST_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS)
            ImageOps.exif_transpose(opened, in_place=True)
            # Converting would clip 16 bits of grey to white.
            image = (opened.point(lambda grey: grey / 257) if opened.mode == "I;16" else opened).convert("RGBA")
            is_photograph = opened.format in ("JPEG", "MPO")
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):  # each is how some decoder says that a file is damaged
        raise NoImage("That file cannot be read as an image. Use PNG, JPEG, GIF or WebP.") from None
    image.thumbnail((longest_side, longest_side))
    paper = Image.new("RGB", image.size, "white")  # a new image, which has no metadata
    paper.paste(image, mask=image)
    return paper, is_photograph


def _saved(image: Image.Image, format: str) -> Cleaned:
    image.save(file := BytesIO(), format, quality=QUALITY)
    return Cleaned(file.getvalue(), format)
