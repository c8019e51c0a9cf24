"""Files as people bring them. The people in them are made up."""

import html
import io
import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

# Takes an image in base 64, a key, and the label that the figure names.
WITH_IMAGE = """version = 1
[images]
"red.jpg" = '''
{}'''
[[questions]]
name = "red"
kind = "template"
title = "Red"
text = "Look."
parts = [{{ id = "sides", prompt = "How many sides?", key = "{}" }}]
figures = [{{ name = "square", image = "{}", description = "A red square" }}]
"""


def brought(name):
    return (Path(__file__).parents[1] / "files" / name).read_bytes()


def hidden_fields(page):
    found = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def encoding_that_spells(page, word):
    options = re.findall(r'<option value="(.*?)">(.*?)</option>', page.text)
    return next(value for value, label in options if word in html.unescape(label))


def image_file(colour="red", format="png"):
    Image.new("RGB", (40, 30), colour).save(content := io.BytesIO(), format)
    return SimpleUploadedFile(f"picture.{format}", content.getvalue())
