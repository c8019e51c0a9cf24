"""What people type into a box for text, right and wrong."""

from hypothesis import strategies as st

AWKWARD = [
    "$x_i_2$",
    "$w^$",
    "2*3*4",
    "$5 and $6",
    r"$\frac{1}$",
    "$$w^$$",
    r"$\def\a{x}$",
    "${{{$",
    "<b>&amp;</i>",
    "]]>",
]
PIECES = [
    *AWKWARD,
    *"$$$**__`|#-+^{}()[]%&<>\"'\\ \t",
    *[
        "$$",
        "**",
        "\n",
        "\n\n",
        "\r\n",
        "\n- ",
        "\n1. ",
        "\n# ",
        "|-|-|",
        "\n|a|b|\n|-|-|\n",
        r"\(",
        r"\)",
        r"\[",
        r"\]",
    ],
    *[r"\frac", r"\sqrt", r"\left(", r"\right)", r"\text{", r"\begin{cases}", r"\end{cases}", r"\hat", r"\nosuch"],
    *["x", "w", "2", "10", "and", "é", "🎓", "\u202e", "{% now %}", "{{ x }}", "{0}", "%s", "%(a)s"],
]


def typed_text(most=12):
    return st.lists(st.sampled_from(PIECES), min_size=1, max_size=most).map("".join)
