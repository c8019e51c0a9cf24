from django.urls import path

from lossquiz.rosters.views import invitations, roster

urlpatterns = [
    path("courses/<id:id>/roster/", roster.roster, name="roster"),
    path("courses/<id:id>/invitations/", invitations.invitations, name="invitations"),
    path("courses/<id:id>/invitations.csv", invitations.download_links, name="invitations_csv"),
    path("invitations/<str:token>/", invitations.accept, name="invitation"),
]
