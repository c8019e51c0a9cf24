from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from lossquiz.accounts.forms import SignInForm
from lossquiz.accounts.views import administration, own_account, signing_in

urlpatterns = [
    path("login/", LoginView.as_view(form_class=SignInForm, template_name="accounts/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("setup/<str:token>/", signing_in.setup, name="setup"),
    path("password_reset/", signing_in.forgot_password, name="password_reset"),
    path("reset/<uidb64>/<token>/", signing_in.SetPassword.as_view(), name="password_reset_confirm"),
    path("me/", own_account.account, name="account"),
    path("me/details/", own_account.profile, name="profile"),
    path("password_change/", own_account.change_password, name="password_change"),
    path("tokens/<id:id>/revoke/", own_account.revoke_token, name="revoke_token"),
    path("", administration.accounts, name="accounts"),
    path("new/", administration.new_account, name="new_account"),
    path("<id:id>/", administration.edit_account, name="edit_account"),
    path("<id:id>/reset-link/", administration.issue_reset_link, name="account_reset_link"),
]
