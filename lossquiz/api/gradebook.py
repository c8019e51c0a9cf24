from django.http import HttpResponse
from ninja import Router

from lossquiz.accounts.request import Request
from lossquiz.gradebook.export import to_csv
from lossquiz.gradebook.services import gradebook

router = Router(tags=["gradebook"])


@router.get("/courses/{id:id}/gradebook.csv")
def download_gradebook(request: Request, id: int) -> HttpResponse:
    return HttpResponse(to_csv(gradebook(request.user, id)), content_type="text/csv; charset=utf-8")
