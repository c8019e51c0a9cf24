"""A course's tables, on their way in from an upload and out as a download."""

from typing import TypeAlias

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from lossquiz.core.refusal import Refusal, as_refusal
from lossquiz.core.tables import Limits, Sheet, read_sheets

MOST_BYTES = 10 * 2**20
A_CLASS = Limits(rows=20_100, columns=2000, too_long="A list of people can have at most 20,000 rows.")  # and titles
CSV = "text/csv; charset=utf-8"
Upload: TypeAlias = "UploadedFile[bytes] | None"


def uploaded_sheets(file: Upload, limits: Limits = A_CLASS, encoding: str = "", only: str = "") -> list[Sheet]:
    if file is None:
        raise Refusal("Send the table in the multipart field `file`.")
    if len(content := file.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise Refusal(f"The file holds more than {MOST_BYTES // 2**20} MB.", 413)
    with as_refusal():
        return read_sheets(content, limits, encoding, only)


def download(content: bytes | str, content_type: str, title: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(title, allow_unicode=True)}.{extension}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)
