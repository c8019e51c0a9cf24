from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth_forms
from django.db.models import Q

from lossquiz.accounts.models import SAMPLE_PREFIX, SignInRules, User
from lossquiz.accounts.request import Request
from lossquiz.core.ui.forms import posted

PASSWORD_HELP = "At least 10 characters, not a common password, and not like your name."
CODE: dict[str, Any] = {
    "max_length": 40,
    "widget": forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"}),
}


class AccountForm(forms.ModelForm):
    def save(self, commit: bool = True) -> Any:
        if "email" in self.changed_data:  # the new address has had no link, so it need not wait
            self.instance.reset_mailed_at = None
        return super().save(commit)


class PersonForm(AccountForm):
    """An account as an administrator sees it."""

    class Meta:
        model = User
        fields = ["name", "username", "email", "can_teach", "is_admin", "is_active"]
        help_texts = {"username": "Letters, digits and @ . + - _", "email": "Optional. For resetting a password."}

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if username.lower().startswith(SAMPLE_PREFIX) and "username" in self.changed_data:
            raise forms.ValidationError(f"Names that start with “{SAMPLE_PREFIX}” are kept for the sample course.")
        return username


class SignUpForm(auth_forms.BaseUserCreationForm, PersonForm):
    class Meta(PersonForm.Meta):
        fields = ["name", "username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(autofocus=False, autocomplete="username", autocapitalize="none")
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class SignInForm(auth_forms.AuthenticationForm):
    """The sign-in form. Only somebody who knows an account's password learns that it is blocked."""

    error_messages = {
        "invalid_login": "That username and password do not match.",
        "inactive": "Your password is right, but an administrator has blocked this account. Ask them why.",
    }


class OwnPasswordField(forms.CharField):
    """Asks for the user's password again. It is throttled like a sign-in, in case the browser was left open."""

    def __init__(self, request: Request) -> None:
        super().__init__(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))
        self.request = request

    def validate(self, value: str) -> None:
        super().validate(value)
        if not authenticate(self.request, username=self.request.user.username, password=value):
            raise forms.ValidationError("That is not your password.")


class ProfileForm(AccountForm):
    class Meta:
        model = User
        fields = ["name", "email"]

    def __init__(self, request: Request) -> None:
        super().__init__(posted(request), instance=User.objects.get(pk=request.user.pk))
        # Whoever sets the email address can reset the password.
        self.fields["current_password"] = OwnPasswordField(request)


class NewPasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def save(self, commit: bool = True) -> Any:
        # A new password takes the account back from whoever else had it.
        self.user.tokens.all().delete()
        self.user.identities.filter(Q(verified_email="") | ~Q(verified_email=self.user.email.lower())).delete()
        return super().save(commit)


class ChangePasswordForm(NewPasswordForm):
    def __init__(self, request: Request) -> None:
        super().__init__(request.user, posted(request))
        self.fields = {"old_password": OwnPasswordField(request), **self.fields}


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What is the token for?")


class CodeForm(forms.Form):
    code = forms.CharField(**CODE)


class ConnectForm(SignInForm):
    """Proves that an account is one's own, by all that signing in to it takes."""

    code = forms.CharField(required=False, help_text="Only if the account has a second factor.", **CODE)

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if (user := self.user_cache) and user.has_second_factor and not given.get("code"):
            raise forms.ValidationError("This account has a second factor, so give its code too.")
        return given


class SignInRulesForm(forms.ModelForm):
    class Meta:
        model = SignInRules
        fields = [
            "issuer",
            "client_id",
            "client_secret",
            "provider",
            "trusted_domains",
            "allows_passwords",
            "requires_second_factor",
        ]
        widgets = {"client_secret": forms.PasswordInput({"autocomplete": "new-password"})}
        help_texts = {
            "issuer": "Such as https://login.example.edu. Leave it empty for no campus sign-in.",
            "client_secret": "It is never shown. Leave it empty to keep the one that is stored.",
            "provider": "The button says “Sign in with” this.",
            "trusted_domains": "Only for a provider that never says whether an address is verified, as Microsoft's. "
            "Its addresses in these domains, such as example.edu, then count as verified.",
            "requires_second_factor": "Administrators, instructors and assistants, except within an LMS.",
        }

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].removesuffix("/.well-known/openid-configuration").rstrip("/")
        if issuer:
            forms.URLField(assume_scheme="https").run_validators(issuer)
            if not issuer.startswith("https://") and urlsplit(issuer).hostname not in ("localhost", "127.0.0.1"):
                raise forms.ValidationError("It must start with https://, unless the provider is on this machine.")
        return issuer

    def clean_client_secret(self) -> str:
        """A stored secret is never sent to another issuer."""
        is_same = self.cleaned_data.get("issuer") == self.instance.issuer
        return str(self.cleaned_data["client_secret"] or (self.instance.client_secret if is_same else ""))

    def clean_trusted_domains(self) -> str:
        return " ".join(self.cleaned_data["trusted_domains"].replace(",", " ").replace("@", " ").lower().split())

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("issuer"):
            for name in "client_id", "client_secret", "provider":
                if self.cleaned_data.get(name) == "":
                    self.add_error(name, "A campus sign-in needs this.")
