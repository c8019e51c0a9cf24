from django.urls import path

from lossquiz.accounts.views import administration, own_account, second_factor, signing_in

urlpatterns = [
    path("login/", signing_in.SignIn.as_view(), name="login"),
    path("logout/", signing_in.sign_out, name="logout"),
    path("code/", second_factor.give_code, name="give_code"),
    path("me/second-factor/", second_factor.manage, name="second_factor"),
    path("setup/<str:token>/", signing_in.setup, name="setup"),
    path("password_reset/", signing_in.forgot_password, name="password_reset"),
    path("reset/<uidb64>/<token>/", signing_in.SetPassword.as_view(), name="password_reset_confirm"),
    path("me/", own_account.account, name="account"),
    path("me/details/", own_account.profile, name="profile"),
    path("password_change/", own_account.change_password, name="password_change"),
    path("tokens/<id:id>/revoke/", own_account.revoke_token, name="revoke_token"),
    path("", administration.accounts, name="accounts"),
    path("new/", administration.new_account, name="new_account"),
    path("signing-in/", administration.sign_in_rules, name="sign_in_rules"),
    path("<id:id>/second-factor/remove/", administration.remove_second_factor, name="remove_second_factor"),
    path("<id:id>/", administration.edit_account, name="edit_account"),
    path("<id:id>/reset-link/", administration.issue_reset_link, name="account_reset_link"),
]
