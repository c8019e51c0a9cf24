"""The files and documents that both the pages and the API send."""

from collections.abc import Iterator

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from exercises.exports.paper import Paper
from exercises.exports.sheets import keys_html, papers_html, stylesheet
from lossquiz.authoring.exports import models
from lossquiz.authoring.exports.files import Export
from lossquiz.core.ui.policy import style_source
from lossquiz.courses.files import download


def export_file(export: Export) -> HttpResponse:
    format = export.format
    return download(export.content(), format.media_type, f"{export.quiz.title} {format.system}", format.extension)


def papers_document(title: str, papers: list[models.Paper], double_sided: bool) -> StreamingHttpResponse:
    return _document(f"{title} papers", papers_html(title, _unpacked(papers), double_sided=double_sided))


def keys_document(title: str, papers: list[models.Paper], solutions: bool) -> StreamingHttpResponse:
    return _document(f"{title} keys", keys_html(title, _unpacked(papers), solutions=solutions))


def _unpacked(papers: list[models.Paper]) -> Iterator[Paper]:
    return (paper.unpacked() for paper in papers)


def _document(name: str, html: Iterator[str]) -> StreamingHttpResponse:
    """A printable page with its own stylesheet and font, so that a saved copy prints the same."""
    style = style_source(stylesheet())
    policy = f"default-src 'none'; style-src {style}; font-src data:; base-uri 'none'; frame-ancestors 'none'"
    shown = content_disposition_header(False, f"{slugify(name, allow_unicode=True)}.html")
    headers = {"Content-Security-Policy": policy, "Content-Disposition": shown, "Cache-Control": "no-store"}
    return StreamingHttpResponse(html, headers=headers)
