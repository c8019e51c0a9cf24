from dataclasses import fields
from typing import Any

from django import forms

from lossquiz.lti.platforms import Details, registered


class InvitationForm(forms.Form):
    name = forms.CharField(max_length=200, help_text="Such as “Canvas at Example University”.")
    private_address = forms.CharField(
        required=False,
        max_length=200,
        help_text="Only for an LMS on plain http or inside your own network. Others are refused there.",
    )


class PlatformForm(forms.Form):
    name = forms.CharField(max_length=200, required=False)
    issuer = forms.CharField(help_text="Exactly as the LMS gives it. Moodle calls it the platform ID.")
    client_id = forms.CharField()
    deployment_ids = forms.CharField(
        label="Deployment ids to approve", required=False, help_text="Separate several with spaces."
    )
    auth_url = forms.CharField(label="Authorisation address")
    token_url = forms.CharField(label="Token address")
    keys_url = forms.CharField(label="Keys address")
    audience = forms.CharField(
        label="Token audience", required=False, help_text="Only where it is not the token address, as in Brightspace."
    )

    def read(self) -> tuple[Details, list[str], str]:
        given = self.cleaned_data
        details = Details(**{each.name: given[each.name] for each in fields(Details)})
        return details, given["deployment_ids"].replace(",", " ").split(), given["name"]


class NewPlatformForm(PlatformForm):
    same_site_as = forms.TypedChoiceField(
        coerce=int,
        empty_value=None,
        required=False,
        help_text="Open edX may have a client id for each block. Those of one site share its people and courses.",
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        sites = {each.site_id: (each.pk, each.site.name) for each in registered()}
        self.fields["same_site_as"].choices = [("", "No other"), *sites.values()]  # type: ignore[attr-defined]


class TieForm(forms.Form):
    code = forms.CharField(max_length=200, help_text="You will then be that account, in this course only.")
