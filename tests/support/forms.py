"""A page's forms, as a browser without JavaScript would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin


@dataclass
class Form:
    action: str = ""
    method: str = "get"
    boxes: list[dict] = field(default_factory=list)  # each control's attributes, with its `tag`
    buttons: list[dict] = field(default_factory=list)

    def values(self, button=None, **typed):
        sent = {}
        for box in [*self.boxes, *([button] if button else [])]:
            is_off = box.get("type") in ("checkbox", "radio") and "checked" not in box
            if "name" in box and not is_off and "disabled" not in box and box.get("type") != "file":
                sent.setdefault(box["name"], []).append(box.get("value", "on" if "checked" in box else "") or "")
        return sent | typed

    def has(self, name):
        return any(box.get("name") == name for box in self.boxes)


class _Reader(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.open, self.box = path, {}, None, None

    def handle_starttag(self, tag, attributes):
        found = dict(attributes) | {"tag": tag}
        if tag == "form":
            self.open = self.forms.setdefault(found.get("id") or len(self.forms), Form())
            self.open.action, self.open.method = self._address(found.get("action")), found.get("method", "get")
        elif tag == "option" and self.box and ("selected" in found or "value" not in self.box):
            self.box["value"] = found.get("value", "")
        elif tag in ("input", "textarea", "select", "button"):
            form = self.forms.setdefault(found["form"], Form()) if "form" in found else self.open
            self.box = found if tag != "input" else None
            if "formaction" in found:
                found["formaction"] = self._address(found["formaction"])
            if form and found.get("type") != "button":
                (form.buttons if tag == "button" else form.boxes).append(found)

    def handle_data(self, text):
        if self.box and self.box["tag"] in ("textarea", "button"):
            name = "value" if self.box["tag"] == "textarea" else "text"
            self.box[name] = self.box.get(name, "") + text.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self.open = None
        elif self.box and tag == self.box["tag"]:
            self.box = None

    def _address(self, given):
        return urldefrag(urljoin(self.path, given or "")).url


def forms_in(html, path):
    reader = _Reader(path)
    reader.feed(html)
    return list(reader.forms.values())


def form_with(name, html, path):
    """The one that has a box of this name."""
    return next(form for form in forms_in(html, path) if form.has(name))
