"""Lets a long formula go on to the next line, which browsers do not do by themselves."""

from xml.etree.ElementTree import Element, SubElement

from exercises.markup.mathml.spacing import MEDIUM, THICK, nucleus

NARROW, WIDE = 11, 14  # ems: what fits anywhere on a phone, and what may not fit its line
_RELATIONS = set("=≔≠≈<>≤≥∈→⇒⟹⟺∝≡")
_SUMS = set("+−±")
_INFIX = _RELATIONS | _SUMS | set("×·⋅∪")
# Where to cut, the best first: after which signs, and inside how many brackets.
_CUTS = [(_RELATIONS, 0), (_SUMS | {","}, 0), *((_INFIX | {","}, depth) for depth in (1, 9))]


def width_in_ems(element: Element) -> float:
    """Estimates how wide a formula is when typeset on one line."""
    widths = [width_in_ems(child) for child in element]
    if element.tag in ("mfrac", "mtable", "mover", "munder", "munderover"):
        return max(widths, default=0) + 0.2
    if element.tag in ("msub", "msup", "msubsup"):
        return widths[0] + 0.7 * max(widths[1:])
    text = element.text or ""
    padding = 0.8 if element.tag == "mtd" else 0
    return padding + sum(widths) + sum(1.25 if char in _INFIX else 0.4 if char in "(),.| " else 0.52 for char in text)


def allow_breaks(math: Element) -> None:
    """Puts a long formula in pieces, which the stylesheet sets like words."""
    if width_in_ems(math) <= NARROW:
        return
    row = math[0]
    while len(row) == 1 and row[0].tag == "mrow" and not row[0].attrib:
        row = row[0]
    if any(child.get("stretchy") == "true" and "minsize" not in child.attrib for child in row):
        pieces = [list(row)]  # its brackets take their height from the whole
    else:
        pieces = _pieces(list(row), _CUTS)
    math.remove(math[0])
    for piece in pieces:
        SubElement(math, "mrow").extend(piece)
    math.set("class", "long wide" if max(map(width_in_ems, math)) > WIDE else "long")


def _pieces(elements: list[Element], cuts: list[tuple[set[str], int]]) -> list[list[Element]]:
    """Cuts after wide spaces and the first kind of sign, and then what is still long at the next kind."""
    if not cuts or sum(map(width_in_ems, elements)) <= NARROW:
        return [elements]
    signs, deepest = cuts[0]
    pieces: list[list[Element]] = [[]]
    depth = 0
    for element in elements:
        core = nucleus(element)
        text = core.text or "" if core.tag == "mo" else ""
        depth = max(depth + (text in ("(", "[", "{")) - (text in (")", "]", "}")), 0)
        pieces[-1].append(element)
        is_gap = element.tag == "mspace" and element.get("width") in ("1em", "2em")
        if depth <= deepest and (is_gap or (text in signs and core.get("form") != "prefix")):
            if text:  # at the end of a row it would be spaced as a postfix
                gap = THICK if text in _RELATIONS else MEDIUM
                core.attrib.update(form="infix", lspace="0" if text == "," else gap, rspace=gap)
            pieces.append([])
    return [small for piece in pieces if piece for small in _pieces(piece, cuts[1:])]
