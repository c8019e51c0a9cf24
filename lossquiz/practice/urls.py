from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("practice/", RedirectView.as_view(url="/cards/"), name="practice")]
