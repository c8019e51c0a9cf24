"""Reads Canvas's and Moodle's files the way that those systems do. It imports nothing from the product.

Both readers give a list of `Asked`, with maths turned back into `$…$`.
"""

import html
import re
from base64 import b64decode
from dataclasses import dataclass, field
from fractions import Fraction
from io import BytesIO
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile


@dataclass
class Input:
    """One place to answer. An answer is a closed range for a number, and otherwise an option's text."""

    kind: str  # number, one, several or essay
    answers: list = field(default_factory=list)  # each with whether it is right, and its feedback

    def response_to(self, number):
        return next(((right, said) for (low, high), right, said in self.answers if low <= number <= high), (False, ""))

    def accepts(self, number):
        return self.response_to(Fraction(number))[0]

    @property
    def right(self):
        return [answer for answer, right, _ in self.answers if right]


@dataclass
class Asked:
    group: str
    name: str
    points: Fraction
    html: str
    parts: dict  # inputs by the letter of their part
    feedback: str
    weights: dict = field(default_factory=dict)

    @property
    def data(self):
        """The series in the tables whose rows have headings."""
        found = {}
        for heading, cells in re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', self.html):
            found.setdefault(heading.split("$")[1], []).extend(re.findall("<td>(.*?)</td>", cells))
        return found

    @property
    def place(self):
        """The number of its question and of its version."""
        return tuple(map(int, re.fullmatch(r"(\d+)\. .*, version (\d+)", self.name, re.DOTALL).groups()))


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def read_canvas(content):
    package = ZipFile(BytesIO(content))
    resources = ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}resource")
    listed = {file.get("href") for resource in resources for file in resource.findall("{*}file")}
    assert listed <= set(package.namelist())
    (quiz,) = [each.find("{*}file").get("href") for each in resources if each.get("type") == "imsqti_xmlv1p2"]
    root = ElementTree.fromstring(package.read(quiz))
    assert root.tag == "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}questestinterop"
    idents = [each.get("ident") for each in root.findall(".//{*}item") + root.findall(".//{*}section")]
    assert len(set(idents)) == len(idents)
    for path, longest in ("itemfeedback", 5120), ("presentation", 16384):
        assert all(len(text.text) <= longest for text in root.iterfind(f".//{{*}}{path}//{{*}}mattext"))
    for text in root.iterfind(".//{*}mattext"):
        text.text = re.sub(r'<img class="equation_image"[^>]*>', _equation, text.text)
        for address in map(unquote, re.findall('<img src="(.*?)"', text.text)):
            path = address.removeprefix("$IMS-CC-FILEBASE$/")
            assert path in listed
            ElementTree.fromstring(package.read(path))
    found = []
    for group in root.findall("{*}assessment/{*}section/{*}section"):
        assert group.findtext("{*}selection_ordering/{*}selection/{*}selection_number") == "1"
        points = Fraction(group.findtext(".//{*}selection_extension/{*}points_per_item"))
        for item in group.findall("{*}item"):
            said = {each.get("ident"): each.findtext(".//{*}mattext") for each in item.findall("{*}itemfeedback")}
            text = item.findtext("{*}presentation/{*}material/{*}mattext")
            parts = {group.get("title")[-2]: _canvas_inputs(item, text, said)}
            general = said.get("general_fb", "") + said.get("general_incorrect_fb", "")
            found.append(Asked(group.get("title"), item.get("title"), points, text, parts, general))
    return found


def _equation(image):
    latex = html.unescape(re.search('data-equation-content="(.*?)"', image[0])[1])
    assert unquote(unquote(re.search('src="/equation_images/([^/"]*)"', image[0])[1])) == latex
    return f"${html.escape(latex)}$"


def _canvas_inputs(item, text, said):
    fields = {each[0].text: each[1].text for each in item.findall(".//{*}qtimetadatafield")}
    rules, type = item.findall(".//{*}respcondition"), fields["question_type"]
    if type == "essay_question":
        return [Input("essay")]
    if type == "numerical_question":
        answers = []
        for rule in rules:  # Canvas gives full marks for each that names a number, whatever score it sets
            if high := rule.findtext(".//{*}varlte"):
                low, exact = Fraction(rule.findtext(".//{*}vargte")), rule.findtext(".//{*}or/{*}varequal")
                answers.append(((2 * Fraction(exact) - Fraction(high) if exact else low, Fraction(high)), True, ""))
        return [Input("number", answers)]
    right, comments = {}, {}
    for rule in rules:  # the last rule that names an option decides
        for test in rule.findall("{*}conditionvar/{*}varequal") + rule.findall("{*}conditionvar/{*}and/{*}varequal"):
            right[test.text] = rule.find("{*}setvar") is not None
            if (shown := rule.find("{*}displayfeedback")) is not None:
                comments[test.text] = said[shown.get("linkrefid")]
    inputs = []
    for response in item.findall(".//{*}response_lid"):
        assert type != "multiple_dropdowns_question" or f"[{response.get('ident').removeprefix('response_')}]" in text
        options = {
            each.get("ident"): each.findtext(".//{*}mattext") for each in response.iterfind(".//{*}response_label")
        }
        answers = [(words(shown), right.get(id, False), words(comments.get(id, ""))) for id, shown in options.items()]
        inputs.append(Input("several" if type == "multiple_answers_question" else "one", answers))
    return inputs


EMOTICONS = [
    *":-) :) :-D ;-) :-/ V-. :-P :-p B-) ^-) 8-) :o) :-( :( 8-. :-I :-X 8-o P-| 8-[ (grr) xx-P |-. }-]".split(),  # noqa: SIM905
    *("(h)", "(heart)", "(y)", "(n)", "(martin)", "( )"),
]


def read_moodle(content):
    assert content.startswith(b"<?xml ")
    found, category = [], None
    for question in ElementTree.fromstring(content).findall("question"):
        if question.get("type") == "category":
            category = question.findtext("category/text")
            assert not [each for each in EMOTICONS if each in question.findtext("info/text", "")]
            continue
        for holder in question.findall("*[@format]"):
            held = {file.get("name"): ElementTree.fromstring(b64decode(file.text)) for file in holder.findall("file")}
            assert not [each for each in EMOTICONS if each in holder.findtext("text")]
            assert set(re.findall('src="@@PLUGINFILE@@/(.*?)"', holder.findtext("text"))) == set(held)
        name, text = question.findtext("name/text"), question.findtext("questiontext/text")
        points, feedback = Fraction(question.findtext("defaultgrade")), question.findtext("generalfeedback/text")
        asked = Asked(category, name, points, "", {}, _dollars(feedback))
        if question.get("type") == "essay":
            asked.parts[re.search(r"\((\w)\), version", name)[1]] = [Input("essay")]
        else:
            text = _take_gaps(text, asked)
            assert asked.parts
        asked.html = _dollars(text)
        found.append(asked)
    return found


def _dollars(text):
    return re.sub(r"\\\((.*?)\\\)|\\\[(.*?)\\]", lambda maths: f"${maths[1] or maths[2]}$", text, flags=re.DOTALL)


def _take_gaps(text, asked):
    assert "{#" not in text
    while gap := re.search(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)}", text, re.DOTALL):
        part = re.findall(r"<strong>\((\w)\)</strong>", html.unescape(text[: gap.start()]))[-1]
        kind = {"NUMERICAL": "number", "MULTICHOICE": "one", "MULTICHOICE_V": "one", "MULTIRESPONSE": "several"}[gap[2]]
        answers = [_alternative(each, kind) for each in re.split(r"(?<!\\)~", gap[3])]
        assert any(right for _, right, _ in answers)
        assert kind == "number" or len(answers) > 1
        asked.parts.setdefault(part, []).append(Input(kind, answers))
        asked.weights[part] = asked.weights.get(part, 0) + int(gap[1] or 1)
        text = text[: gap.start()] + text[gap.end() :]
    return text


def _alternative(text, kind):
    def decoded(piece):
        return words(_dollars(html.unescape(piece or "").replace(r"\}", "}").replace(r"\#", "#")))

    credit, answer, said = re.fullmatch(r"(=|%-?\d+%|)(.+?)(?:(?<![\\&])#(.*))?", text, re.DOTALL).groups()
    assert not [each for each in EMOTICONS if each in html.unescape(text).replace(r"\}", "}")]
    assert kind != "number" or r"\(" not in text  # a pop-up is not typeset
    if kind != "number":
        return decoded(answer), credit == "=", decoded(said)
    centre, margin = map(Fraction, re.fullmatch(r"(-?\d+\.?\d*):(\d+\.?\d*)", answer).groups())
    return (centre - margin, centre + margin), credit == "=", decoded(said)


READERS = {"qti": read_canvas, "moodle": read_moodle}
