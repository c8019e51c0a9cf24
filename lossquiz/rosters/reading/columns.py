"""What a column of a roster can mean, and the headings that say so."""

from collections.abc import Sequence

from django.db.models import TextChoices

from lossquiz.accounts.searching import folded
from lossquiz.core.tables import heading


class Meaning(TextChoices):
    """What a column holds. Where a membership keeps the cell, the value is the name of its field."""

    NAME = "name", "Full name"
    FIRST_NAME = "first_name", "First name"
    LAST_NAME = "last_name", "Last name"
    SECOND_SURNAME = "second_surname", "Second surname"
    EMAIL = "listed_email", "Email"
    LOGIN = "login", "Username"
    NUMBER = "student_number", "Student number"
    CANVAS_ID = "canvas_id", "Canvas ID"
    SECTION = "section", "Section"
    ROLE = "role", "Role"
    STATUS = "status", "Status"


Columns = dict[Meaning, int]

IDENTIFYING = (Meaning.LOGIN, Meaning.EMAIL, Meaning.NUMBER, Meaning.CANVAS_ID)
# Where a file has two headings of one meaning, the earlier here is taken.
_HEADINGS = {
    Meaning.NAME: "student, student name, full name, name, sortable name, display name, first name / last name, "
    "first name / surname, participant, nom complet, nom et prénom, nombre completo, nombre y apellidos, naam, "
    "nome completo, imię i nazwisko, ad soyad, adı soyadı",
    Meaning.FIRST_NAME: "first name, given name, given names, forename, first, student first name, vorname, prénom, "
    "nombre, nombres, voornaam, nome, imię, imiona, jméno, křestní jméno, ad, adı",
    Meaning.LAST_NAME: "last name, surname, family name, last, student last name, nachname, nom de famille, nom, "
    "apellido, apellidos, primer apellido, apellido 1, apellido paterno, achternaam, cognome, sobrenome, nazwisko, "
    "příjmení, soyad, soyadı",
    Meaning.SECOND_SURNAME: "second surname, second last name, segundo apellido, apellido 2, apellido materno",
    Meaning.EMAIL: "email, email address, student email, mail, e-mail-adresse, courriel, adresse de courriel, "
    "adresse e-mail, adresse mail, adresse électronique, correo, correo electrónico, dirección de correo, e-mailadres, "
    "adres e-mail, indirizzo email, endereço de email, e-mailová adresa, e-posta, e-posta adresi",
    Meaning.LOGIN: "SIS login ID, login, login ID, username, net ID, benutzername, anmeldename, "
    "nom d'utilisateur, nombre de usuario, gebruikersnaam, nazwa użytkownika, uživatelské jméno, kullanıcı adı",
    Meaning.NUMBER: "SIS user ID, SIS ID, student ID, student number, student no, ID number, org defined ID, SID, "
    "matrikelnummer, matrikelnr, ID-nummer, numéro d'identification, n° étudiant, no étudiant, numéro étudiant, "
    "numéro d'étudiant, matricule, número de ID, matrícula, matricola, studentnummer, nr albumu, numer albumu, "
    "nr indeksu, numer indeksu, osobní číslo, öğrenci no, öğrenci numarası",
    Meaning.CANVAS_ID: "Canvas ID, Canvas user ID",
    Meaning.SECTION: "section, sections, section name, groups, group, child course ID, gruppe, gruppen, groupe, "
    "groupes, grupo, grupos, grupa, skupina, şube",
    Meaning.ROLE: "role, roles",
    Meaning.STATUS: "status, enrollment status, enrolment status, registration status",
}


def _plain(cell: str) -> str:
    return folded(heading(cell[:200]))


_KNOWN = {meaning: [_plain(name) for name in names.split(",")] for meaning, names in _HEADINGS.items()}


def columns_of(headings: Sequence[str]) -> Columns:
    places = {_plain(cell): place for place, cell in reversed(list(enumerate(headings)))}
    columns: Columns = {}
    for meaning, names in _KNOWN.items():
        if found := [places[name] for name in names if name in places]:
            columns[meaning] = found[0]
    if Meaning.FIRST_NAME in columns and Meaning.LAST_NAME not in columns and places.keys() & {"name", "naam"}:
        columns[Meaning.LAST_NAME] = places.get("name", places.get("naam", 0))  # as in Name, Vorname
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
