"""What a column of a roster can mean, and the headings that say so."""

from collections.abc import Sequence
from enum import StrEnum

from lossquiz.tables import heading


class Meaning(StrEnum):
    """Where a membership keeps the cell, the value is the name of its field."""

    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "listed_email"
    LOGIN = "login"
    NUMBER = "student_number"
    CANVAS_ID = "canvas_id"
    SECTION = "section"
    ROLE = "role"


Columns = dict[Meaning, int]

IDENTIFYING = (Meaning.LOGIN, Meaning.EMAIL, Meaning.NUMBER, Meaning.CANVAS_ID)
LABELS = {
    Meaning.NAME: "Full name",
    Meaning.FIRST_NAME: "First name",
    Meaning.LAST_NAME: "Last name",
    Meaning.EMAIL: "Email",
    Meaning.LOGIN: "Username",
    Meaning.NUMBER: "Student number",
    Meaning.CANVAS_ID: "Canvas ID",
    Meaning.SECTION: "Section",
    Meaning.ROLE: "Role",
}
# Where a file has two headings of one meaning, the earlier here is taken.
_HEADINGS = {
    Meaning.NAME: "student, student name, full name, name, sortable name, display name, first name / last name, "
    "first name / surname, participant, nom complet, nombre completo, naam",
    Meaning.FIRST_NAME: "first name, given name, given names, forename, first, student first name, vorname, prénom, "
    "nombre, voornaam, nome",
    Meaning.LAST_NAME: "last name, surname, family name, last, student last name, nachname, nom de famille, nom, "
    "apellido, apellidos, achternaam, cognome, sobrenome",
    Meaning.EMAIL: "email, email address, student email, mail, e-mail-adresse, courriel, adresse de courriel, "
    "correo, correo electrónico, dirección de correo, e-mailadres",
    Meaning.LOGIN: "SIS login ID, login, login ID, username, net ID, benutzername, anmeldename, "
    "nom d'utilisateur, nombre de usuario, gebruikersnaam",
    Meaning.NUMBER: "SIS user ID, SIS ID, student ID, student number, student no, ID number, org defined ID, SID, "
    "matrikelnummer, ID-nummer, numéro d'identification, número de ID, studentnummer",
    Meaning.CANVAS_ID: "Canvas ID, Canvas user ID",
    Meaning.SECTION: "section, sections, section name, groups, group, child course ID, gruppe, gruppen, groupe, grupo",
    Meaning.ROLE: "role, roles",
}
_KNOWN = {meaning: [heading(name) for name in names.split(",")] for meaning, names in _HEADINGS.items()}


def columns_of(headings: Sequence[str]) -> Columns:
    places = {heading(cell): place for place, cell in reversed(list(enumerate(headings)))}
    columns: Columns = {}
    for meaning, names in _KNOWN.items():
        if found := [places[name] for name in names if name in places]:
            columns[meaning] = found[0]
    if Meaning.FIRST_NAME in columns and Meaning.LAST_NAME not in columns and "name" in places:
        columns[Meaning.LAST_NAME] = places["name"]  # as in Name, Vorname
        del columns[Meaning.NAME]
    is_about_people = "student" in places or columns.keys() & {Meaning.EMAIL, Meaning.LOGIN, Meaning.LAST_NAME}
    if "id" in places and is_about_people:  # a list of products has an ID and a name too
        is_canvas = "sisloginid" in places or {"student", "section"} <= places.keys()
        columns.setdefault(Meaning.CANVAS_ID if is_canvas else Meaning.NUMBER, places["id"])
    if "userid" in places and Meaning.EMAIL not in columns and columns.keys() & {Meaning.NAME, Meaning.LAST_NAME}:
        columns.setdefault(Meaning.LOGIN, places["userid"])  # beside an address, it may be only a database's number
    return columns


def identifies(columns: Columns) -> bool:
    return any(meaning in columns for meaning in IDENTIFYING)
