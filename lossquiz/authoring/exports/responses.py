"""The files and documents that both the pages and the API send."""

from collections.abc import Iterator

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from exercises.exports.formats import Format
from exercises.exports.paper import Paper
from exercises.exports.sheets import keys_html, papers_html, stylesheet
from lossquiz.authoring import images
from lossquiz.authoring.exports import models
from lossquiz.core.ui.policy import style_source
from lossquiz.courses.files import download


def export_file(title: str, format: Format, content: bytes) -> HttpResponse:
    return download(content, format.media_type, f"{title} {format.system}", format.extension)


def papers_document(printing: models.Printing, papers: list[models.Paper], double_sided: bool) -> StreamingHttpResponse:
    html = papers_html(printing.title, _unpacked(papers), double_sided=double_sided, images=_images(printing, papers))
    return _document(f"{printing.title} papers", html)


def keys_document(printing: models.Printing, papers: list[models.Paper], solutions: bool) -> StreamingHttpResponse:
    html = keys_html(printing.title, _unpacked(papers), solutions=solutions, images=_images(printing, papers))
    return _document(f"{printing.title} keys", html)


def _images(printing: models.Printing, papers: list[models.Paper]) -> dict[str, bytes]:
    return images.shown_in(printing.course_id, (asked["question"] for paper in papers for asked in paper.questions))


def _unpacked(papers: list[models.Paper]) -> Iterator[Paper]:
    return (paper.unpacked() for paper in papers)


def _document(name: str, html: Iterator[str]) -> StreamingHttpResponse:
    """A printable page with its own stylesheet and font, so that a saved copy prints the same."""
    style = style_source(stylesheet())
    inside = f"style-src {style}; font-src data:; img-src data:"
    policy = f"default-src 'none'; {inside}; base-uri 'none'; frame-ancestors 'none'"
    shown = content_disposition_header(False, f"{slugify(name, allow_unicode=True)}.html")
    headers = {"Content-Security-Policy": policy, "Content-Disposition": shown, "Cache-Control": "no-store"}
    return StreamingHttpResponse(html, headers=headers)
