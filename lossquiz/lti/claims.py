"""What a launch says, and what its roles come to here."""

import json
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, AliasPath, BeforeValidator, Field

from lossquiz.courses.models import Role
from lossquiz.lti.models import SPEC
from lossquiz.lti.reading import Email, Id, Message, Text, Url

CLAIM, DEEP_LINKING = f"{SPEC}/lti/claim", f"{SPEC}/lti-dl/claim"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"


class Somebody(Message):
    """A person, as a launch or a roster describes them."""

    sub: Id
    roles: list[str]
    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""
    email: Email = ""
    student_number: Text = Field(
        "", validation_alias=AliasChoices("lis_person_sourcedid", AliasPath(f"{CLAIM}/lis", "person_sourcedid"))
    )

    @property
    def full_name(self) -> str:
        return self.name or f"{self.given_name} {self.family_name}".strip()[:150]

    @property
    def role(self) -> Role:
        """Only roles in this course count: Canvas also sends those that were earned in others."""
        if not (self._is("Instructor") or self._is("Administrator")):
            return Role.STUDENT
        return Role.ASSISTANT if f"{MEMBERSHIP}/Instructor#TeachingAssistant" in self.roles else Role.INSTRUCTOR

    @property
    def is_learner(self) -> bool:
        return self.role == Role.STUDENT and self._is("Learner")

    @property
    def is_test(self) -> bool:
        """A pretend student, or a guest such as an observer: they may work, and stay out of statistics."""
        is_pretend = any(role.endswith("person#TestUser") for role in self.roles)
        return self.role == Role.STUDENT and (is_pretend or not self.is_learner)

    def _is(self, role: str) -> bool:
        return role in self.roles or f"{MEMBERSHIP}#{role}" in self.roles


class Titled(Message):
    id: Id
    title: Text = ""
    label: Text = ""


class Custom(Message):
    lossquiz: Text = ""
    context_history: Annotated[str, BeforeValidator(str)] = ""
    time_zone: Text = ""


class Columns(Message):
    lineitem: Url = ""
    lineitems: Url = ""


class Roster(Message):
    context_memberships_url: Url = ""


class Picking(Message):
    deep_link_return_url: Url
    accept_types: list[Text] = ["ltiResourceLink"]
    accept_multiple: bool = False
    accept_lineitem: bool = True
    data: Annotated[str, BeforeValidator(json.dumps)] = ""  # as JSON, so that any database gives it back whole

    @property
    def takes_several(self) -> bool:
        """Open edX says that it does, and then gives them all one link and one column."""
        return self.accept_multiple and "/lti_consumer/" not in self.deep_link_return_url


class Launch(Somebody):
    version: Literal["1.3.0"] = Field(validation_alias=f"{CLAIM}/version")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(
        validation_alias=f"{CLAIM}/message_type"
    )
    deployment_id: Id = Field(validation_alias=f"{CLAIM}/deployment_id")
    target_link_uri: Url = Field(validation_alias=f"{CLAIM}/target_link_uri")
    roles: list[str] = Field(validation_alias=f"{CLAIM}/roles")
    context: Titled | None = Field(None, validation_alias=f"{CLAIM}/context")
    custom: Custom = Field(default_factory=Custom, validation_alias=f"{CLAIM}/custom")
    columns: Columns = Field(default_factory=Columns, validation_alias=f"{SPEC}/lti-ags/claim/endpoint")
    roster: Roster = Field(default_factory=Roster, validation_alias=f"{SPEC}/lti-nrps/claim/namesroleservice")


class LinkLaunch(Launch):
    link: Titled = Field(validation_alias=f"{CLAIM}/resource_link")


class PickerLaunch(Launch):
    picking: Picking = Field(validation_alias=f"{DEEP_LINKING}/deep_linking_settings")


def read_launch(claims: dict[str, Any]) -> Launch:
    is_picker = claims.get(f"{CLAIM}/message_type") == "LtiDeepLinkingRequest"
    return (PickerLaunch if is_picker else LinkLaunch).read(claims, "The launch")
