"""What a launch says, and what its roles come to here."""

import json
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasChoices, AliasPath, BeforeValidator, Field

from lossquiz.lti.models import SPEC, Standing
from lossquiz.lti.reading import Email, Id, Message, Text, Url, tidy

CLAIM, DEEP_LINKING = f"{SPEC}/lti/claim", f"{SPEC}/lti-dl/claim"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LONGEST_DETAIL = 100

# An LMS sends a variable's own name where it has no value for it.
Detail = Annotated[Text, AfterValidator(lambda text: "" if text.startswith("$") else text[:LONGEST_DETAIL])]


class LmsUser(Message):
    """A person, as a launch or a roster describes them."""

    sub: Id
    roles: list[str]
    name: Text = ""
    given_name: Text = ""
    family_name: Text = ""
    email: Email = ""
    student_number: Detail = Field(
        "", validation_alias=AliasChoices("lis_person_sourcedid", AliasPath(f"{CLAIM}/lis", "person_sourcedid"))
    )
    username: Detail = Field(
        "",
        validation_alias=AliasChoices(
            "ext_user_username", AliasPath(f"{CLAIM}/ext", "user_username"), AliasPath(f"{CLAIM}/custom", "username")
        ),
    )

    @property
    def full_name(self) -> str:
        return self.name or f"{self.given_name} {self.family_name}".strip()[:150]

    @property
    def details(self) -> dict[str, str]:
        """What the LMS says of a membership, by the names of its fields. What is left out is unknown."""
        names = {"first_name": self.given_name, "last_name": self.family_name}
        known = {"student_number": self.student_number, "login": self.username, **names}
        return {name: value for name, value in known.items() if value}

    @property
    def standing(self) -> Standing:
        """What the person's roles make them here.

        Only roles in this course count: Canvas also sends those that were earned in others.
        """
        if self.is_staff:
            is_assistant = f"{MEMBERSHIP}/Instructor#TeachingAssistant" in self.roles
            return Standing.ASSISTANT if is_assistant else Standing.INSTRUCTOR
        if not self._is("Learner"):
            return Standing.GUEST
        return Standing.PRETEND if any(role.endswith("person#TestUser") for role in self.roles) else Standing.LEARNER

    @property
    def is_staff(self) -> bool:
        return self._is("Instructor") or self._is("Administrator")

    @property
    def is_designer(self) -> bool:
        return self._is("ContentDeveloper")

    def _is(self, role: str) -> bool:
        return role in self.roles or f"{MEMBERSHIP}#{role}" in self.roles


class Titled(Message):
    id: Id
    title: Text = ""
    label: Text = ""


def _section_names(value: object) -> str:
    """Reads the names of sections, which Canvas gives as a JSON list."""
    with suppress(ValueError, TypeError, RecursionError):
        return tidy(", ".join(names)) if isinstance(names := json.loads(str(value)), list) else ""
    return ""


class Custom(Message):
    lossquiz: Text = ""
    context_history: Annotated[str, BeforeValidator(str)] = ""
    time_zone: Text = ""
    canvas_id: Detail = ""
    sections: Annotated[str, BeforeValidator(_section_names)] = ""
    groups: Detail = ""

    @property
    def section(self) -> str:
        """The name of the person's section. Moodle gives its groups' ids, and never their names."""
        groups = ", ".join(f"Group {id}" for id in sorted(self.groups.split(",")) if id.isdecimal())
        return (self.sections or groups)[:LONGEST_DETAIL]


class Columns(Message):
    lineitem: Url = ""
    lineitems: Url = ""


class Roster(Message):
    context_memberships_url: Url = ""


class DeepLinkingSettings(Message):
    deep_link_return_url: Url
    accept_types: list[Text] = ["ltiResourceLink"]
    accept_multiple: bool = False
    accept_lineitem: bool = True
    data: Annotated[str, BeforeValidator(json.dumps)] = ""  # as JSON, so that any database gives it back whole

    @property
    def takes_several(self) -> bool:
        """Whether the LMS takes several links at once.

        Open edX says so, and then gives them all one link and one column.
        """
        return self.accept_multiple and "/lti_consumer/" not in self.deep_link_return_url


class Launch(LmsUser):
    version: Literal["1.3.0"] = Field(validation_alias=f"{CLAIM}/version")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(
        validation_alias=f"{CLAIM}/message_type"
    )
    deployment_id: Id = Field(validation_alias=f"{CLAIM}/deployment_id")
    target_link_uri: Url = Field(validation_alias=f"{CLAIM}/target_link_uri")
    roles: list[str] = Field(validation_alias=f"{CLAIM}/roles")
    school: Text = Field("", validation_alias=AliasPath(f"{CLAIM}/tool_platform", "guid"))
    context: Titled | None = Field(None, validation_alias=f"{CLAIM}/context")
    custom: Custom = Field(default_factory=Custom, validation_alias=f"{CLAIM}/custom")
    columns: Columns = Field(default_factory=Columns, validation_alias=f"{SPEC}/lti-ags/claim/endpoint")
    roster: Roster = Field(default_factory=Roster, validation_alias=f"{SPEC}/lti-nrps/claim/namesroleservice")

    @property
    def details(self) -> dict[str, str]:
        own = {"canvas_id": self.custom.canvas_id} if self.custom.canvas_id else {}
        return super().details | own | {"section": self.custom.section}


class LinkLaunch(Launch):
    link: Titled = Field(validation_alias=f"{CLAIM}/resource_link")


class DeepLinkingLaunch(Launch):
    picking: DeepLinkingSettings = Field(validation_alias=f"{DEEP_LINKING}/deep_linking_settings")


def read_launch(claims: dict[str, Any]) -> Launch:
    is_picker = claims.get(f"{CLAIM}/message_type") == "LtiDeepLinkingRequest"
    return (DeepLinkingLaunch if is_picker else LinkLaunch).read(claims, "The launch")
