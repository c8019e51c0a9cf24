"""Cleans an uploaded image. Only its pixels are kept, so no location, camera or hidden file comes with them."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageOps

from lossquiz.core.refusal import Refusal

FORMATS = "PNG", "JPEG", "GIF", "WEBP"  # Pillow tries no other decoder
MOST_UPLOADED = 10 * 2**20  # bytes
MOST_PIXELS = 17_000_000  # once opened. A camera's JPEG is opened at down to an eighth of its width, so may have more
MOST_SCANS = 64  # of a progressive JPEG, which usually has ten. Each is a pass over every pixel, for a few bytes
QUALITY, SHRINK = 85, 0.8
_TOO_MANY_PIXELS = f"That image has more than {MOST_PIXELS // 10**6} million pixels. Scale it down."
_MARKER = re.compile(rb"\xff([\xc0-\xcf\xd9-\xfe])")  # those of a JPEG that a length follows, and its end
_SCAN, _END = b"\xda", b"\xd9"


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
            is_photograph = opened.format in ("JPEG", "MPO")
            if is_photograph and _is_read_in_one_pass(opened, content):  # any other is held whole, at whatever scale
                share = min(longest_side / max(opened.size), 1)
                opened.draft(None, (max(int(opened.width * share), 1), max(int(opened.height * share), 1)))
            if opened.width * opened.height > MOST_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS)
            ImageOps.exif_transpose(opened, in_place=True)
            # Converting would clip 16 bits of grey to white.
            image = (opened.point(lambda grey: grey / 257) if opened.mode == "I;16" else opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):  # each is how some decoder says that a file is damaged
        raise NoImage("That file cannot be read as an image. Use PNG, JPEG, GIF or WebP.") from None
    image.thumbnail((longest_side, longest_side))
    paper = Image.new("RGB", image.size, "white")  # a new image, which has no metadata
    paper.paste(image, mask=image)
    return paper, is_photograph


def _is_read_in_one_pass(jpeg: Image.Image, content: bytes) -> bool:
    scans = list(islice(_scans(content), MOST_SCANS + 1))
    if len(scans) > MOST_SCANS:
        raise Refusal(f"That JPEG is stored in more than {MOST_SCANS} passes. Save it again as an ordinary one.")
    return scans == [len(jpeg.getbands())] and not jpeg.info.get("progressive")


def _scans(content: bytes) -> Iterator[int]:
    """How many of the colour channels each scan of a JPEG has. Pillow neither tells nor limits that."""
    place = 0
    while (marker := _MARKER.search(content, place)) and marker[1] != _END:
        start = marker.end()
        if marker[1] == _SCAN:
            yield int.from_bytes(content[start + 2 : start + 3])
        place = start + int.from_bytes(content[start : start + 2])


def _saved(image: Image.Image, format: str) -> Cleaned:
    image.save(file := BytesIO(), format, quality=QUALITY)
    return Cleaned(file.getvalue(), format)
