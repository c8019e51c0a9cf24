"""Cleaning an uploaded image."""

from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from lossquiz.core.images import cleaned
from lossquiz.core.refusal import Refusal

NOISE = Image.fromarray(np.random.default_rng(1).integers(256, size=(300, 400, 3), dtype=np.uint8))


def file_of(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def clean(content, longest_side=200, most_bytes=200_000):
    made = cleaned(content, longest_side=longest_side, most_bytes=most_bytes)
    image = Image.open(BytesIO(made.content))
    assert image.format.lower() == made.format
    assert len(made.content) <= most_bytes
    assert b"secret" not in made.content
    assert not image.getexif()
    return image


def test_a_photograph_is_turned_upright_and_loses_its_place():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"secret"}
    image = clean(file_of(NOISE, "jpeg", exif=exif, comment="secret") + b"secret")
    assert (image.format, image.size) == ("JPEG", (150, 200))


def test_a_drawing_stays_sharp_and_is_put_on_white():
    drawing, notes = Image.new("RGBA", (2, 1)), PngImagePlugin.PngInfo()
    drawing.putpixel((0, 0), (1, 2, 3, 255))
    notes.add_text("Author", "secret")
    assert np.array(clean(file_of(drawing, "png", pnginfo=notes))).tolist() == [[[1, 2, 3], [255, 255, 255]]]
    assert clean(file_of(Image.new("I;16", (1, 1), 257 * 100), "png")).getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.parametrize("format", ["png", "jpeg", "gif", "webp"])
def test_an_image_is_scaled_down_until_it_fits(format):
    assert 50 < clean(file_of(NOISE, format), 400, 5000).width < 400


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "Use PNG"),
        (lambda: file_of(NOISE, "tiff"), "Use PNG"),
        (lambda: file_of(NOISE, "png")[:5000], "cannot be read"),
        (lambda: file_of(Image.new("1", (5000, 4000)), "png"), "17 million pixels"),
        (lambda: bytes(11 * 2**20), "10 MB"),
    ],
)
def test_any_other_file_is_refused_with_the_cause(make, said):
    with pytest.raises(Refusal, match=said):
        clean(make())


def test_a_few_bytes_of_jpeg_cannot_ask_for_much_time_or_memory():
    progressive, plain = (file_of(NOISE, "jpeg", progressive=each) for each in (True, False))
    assert clean(progressive).size == clean(plain + b"\xff\xda" * 100).size == (200, 150)  # as a video may follow
    with pytest.raises(Refusal, match="more than 64 passes"):
        clean(progressive[:-2] + progressive[progressive.rindex(b"\xff\xda") : -2] * 60 + progressive[-2:])
    size, huge = (300).to_bytes(2) + (400).to_bytes(2), (6000).to_bytes(2) + (8000).to_bytes(2)
    assert clean(plain.replace(size, huge, 1)).size == (200, 150)
    with pytest.raises(Refusal, match="17 million pixels"):
        clean(progressive.replace(size, huge, 1))
