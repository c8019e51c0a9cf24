from django.urls import path

from lossquiz.authoring.exports import views

urlpatterns = [
    path("problem-sets/<id:id>/export/", views.export, name="export"),
    path("exports/<id:id>/", views.status, name="export_status"),
    path("exports/<id:id>/file/", views.download, name="download_export"),
    path("courses/<id:id>/papers/", views.papers, name="papers"),
    path("printings/<id:id>/", views.printing, name="printing"),
    path("printings/<id:id>/papers.html", views.print_papers, name="print_papers"),
    path("printings/<id:id>/keys.html", views.print_keys, name="print_keys"),
    path("printings/<id:id>/delete/", views.delete_printing, name="delete_printing"),
]
