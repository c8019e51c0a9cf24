from fractions import Fraction

from exercises.families.shared.content import Content, Part
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import TextMistake, expression
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.proofs import shown, working
from exercises.families.shared.tasks import Task, lettered, of_tasks
from exercises.families.shared.writing import paragraphs, terms

TITLE = "Gradients with vectors"
SUMMARY = "Differentiate norms, quadratic forms and functions of a dot product, for vectors of any size."
LEVELS = (
    "A squared norm with a linear term, its lowest point, and a function of a dot product.",
    "A quadratic form whose matrix need not be symmetric, its flat point, and a derivation line by line.",
    "Build a function from its gradient, differentiate a distance, and solve for a penalised fit line by line.",
)

VECTORS = {"w": "vector[d]", "a": "vector[d]"}
SQUARE = {**VECTORS, "A": "matrix[d,d]"}
DATA = {"w": "vector[d]", "X": "matrix[n,d]", "y": "vector[n]"}
GRADIENT = r"\nabla f(w)"
NORM = r"\lVert w \rVert^2"
SYMMETRIC = "That is right only if $A$ is symmetric. An entry of $w$ stands on both sides of $A$."


def make(draw: Draw) -> Content:
    tasks = draw.by_level(introductory, standard, challenging)(draw)
    matrices = (
        r" The matrix $A$ is $d \times d$, and need not be symmetric. $X$ is $n \times d$, and $y$ has $n$ entries."
    )
    return of_tasks(
        [
            "The parameters $w$ and the fixed vector $a$ are columns with $d$ entries, and so is a gradient."
            + (matrices if draw.level > 1 else ""),
            "Answer for every $d$, with vectors and not their entries. Type a transpose as `a^T`, and a length as "
            "`norm(w)`." + (" An inverse is `A^-1`, and the identity is `I`." if draw.level > 1 else ""),
        ],
        lettered(tasks),
        [
            r"Build on $\nabla (a^T w) = a$ and $\nabla \lVert w \rVert^2 = 2w$. Try $d = 1$ as a check.",
            r"A function $g$ of one number $u(w)$ has the gradient $g'(u) \nabla u$.",
            *([r"$\nabla (w^T A w) = (A + A^T)w$, and $\lVert v \rVert^2 = v^T v$."] if draw.level > 1 else []),
        ],
    )


def gradient(
    id: str, function: str, key: str, mistakes: list[TextMistake], symbols: dict[str, str], where: str = ""
) -> Part:
    return expression(id, f"Find the gradient of $f(w) = {function}${where}.", GRADIENT, key, mistakes, symbols)


def coefficients(draw: Draw) -> tuple[int, int]:
    p, q = draw.pick(range(2, 10)), draw.pick(nonzero(15))
    require(abs(q) not in (p, 2 * p))
    return p, q


def introductory(draw: Draw) -> list[Task]:
    p, q = coefficients(draw)
    key, best = terms((2 * p, "w"), (q, "a")), Fraction(-q, 2 * p)
    wrong: list[TextMistake] = [
        common("two-lost", terms((p, "w"), (q, "a"))),
        ("linear-term-lost", terms((2 * p, "w")), "The term $a^T w$ changes with $w$ too."),
        ("row-for-column", terms((2 * p, "w^T"), (q, "a^T")), "That is a row. A gradient is a column, like $w$."),
    ]
    zero = expression(
        "zero",
        "For which $w$ is that gradient 0?",
        "w^*",
        f"({best}) a",
        [common("sign", f"({-best}) a"), common("upside-down", f"({1 / best}) a")],
        {"a": VECTORS["a"]},
        follows=["-(a^T <gradient at w=0 a>)/(a^T (<gradient at w=a> - <gradient at w=0 a>)) a"],
    )
    return [
        (
            gradient("gradient", terms((p, NORM), (q, "a^T w")), key, wrong, VECTORS),
            rf"Entry $j$ of $w$ occurs only in ${terms((p, 'w_j^2'), (q, 'a_j w_j'))}$, whose derivative is "
            rf"${terms((2 * p, 'w_j'), (q, 'a_j'))}$. Stacking these gives ${GRADIENT} = {key}$.",
            {"p": p, "q": q},
        ),
        (zero, f"${key} = 0$ gives $w^* = {terms((best, 'a'))}$. Since $f$ is a bowl, that is its minimiser.", {}),
        of_dot_product(draw),
    ]


def of_dot_product(draw: Draw) -> Task:
    p, k, power = draw.pick(range(2, 8)), draw.pick(nonzero(9)), draw.pick([3, 4])
    inside = f"({less('a^T w', k)})"
    outer = f"{p * power}{inside}^{power - 1}"
    wrong: list[TextMistake] = [
        common("chain-factor-lost", outer, "$a$, the gradient of the inside", hint="Yours is a number, not a vector."),
        ("w-for-a", f"{outer} w", "The gradient of $a^T w$ is what multiplies $w$, not $w$ itself."),
        ("power-not-brought-down", f"{p}{inside}^{power - 1} a", "Differentiating a power brings it down as a factor."),
    ]
    solution = (
        rf"This is $g(u) = {p}u^{power}$ with $u = {less('a^T w', k)}$. "
        r"The chain rule multiplies the number $g'(u)$ by "
        rf"the vector $\nabla u = a$, which gives ${outer} a$."
    )
    part = gradient("chain", f"{p}{inside}^{power}", f"{outer} a", wrong, VECTORS)
    return part, solution, {"p": p, "k": k, "power": power}


def standard(draw: Draw) -> list[Task]:
    p, q = coefficients(draw)
    key, best = terms((p, "(A + A^T) w"), (q, "a")), Fraction(-q, p)
    wrong: list[TextMistake] = [
        *(("symmetry-taken", terms((2 * p, each), (q, "a")), SYMMETRIC) for each in ("A w", "A^T w")),
        ("one-factor-only", terms((p, "A w"), (q, "a")), "$w$ occurs twice in $w^T A w$, and each brings a term."),
    ]
    zero = expression(
        "zero",
        "For which $w$ is that gradient 0? Any matrix that you need to invert has an inverse.",
        "w^*",
        f"({best}) (A + A^T)^-1 a",
        [
            common("sign", f"({-best}) (A + A^T)^-1 a"),
            ("symmetry-taken", f"({best / 2}) A^-1 a", SYMMETRIC),
            ("inverse-lost", f"({best}) (A + A^T) a", "To undo a matrix, multiply by its inverse."),
        ],
        {"a": SQUARE["a"], "A": SQUARE["A"]},
        follows=["-(<gradient at w=I; a=0 I>)^-1 <gradient at w=0 a>"],
    )
    return [
        (
            gradient("gradient", terms((p, "w^T A w"), (q, "a^T w")), key, wrong, SQUARE),
            r"In $w^T A w = \sum_{j,k} A_{jk} w_j w_k$, an entry of $w$ meets one row of $A$ and one column. So its "
            rf"gradient is $Aw + A^T w$, and ${GRADIENT} = {key}$.",
            {"p": p, "q": q},
        ),
        (
            zero,
            f"Move ${terms((q, 'a'))}$ across, and multiply on the left by the inverse: $w^* = "
            f"{terms((best, '(A + A^T)^{-1} a'))}$. Whether that flat point is a minimum depends on $A$.",
            {},
        ),
        derivation(draw),
    ]


def derivation(draw: Draw) -> Task:
    k, p = draw.pick(range(2, 10)), draw.pick(range(2, 10))
    miss, goal = f"X w - {k} y", f"2 X^T X w - {2 * k} X^T y + {2 * p} w"
    lines = [
        f"= ∇_w (({miss})^T ({miss}) + {p} w^T w)",
        f"= ∇_w (w^T X^T X w - {k} w^T X^T y - {k} y^T X w + {k * k} y^T y + {p} w^T w)",
        f"= ∇_w (w^T X^T X w - {2 * k} y^T X w + {k * k} y^T y + {p} w^T w)",
        f"= ∇_w (w^T X^T X w) - {2 * k} ∇_w (y^T X w) + {p} ∇_w (w^T w)",
        f"= 2 X^T X w - {2 * k} ∇_w (y^T X w) + {p} ∇_w (w^T w)",
        f"= {goal}",
    ]
    mistakes = [
        (
            "middle-terms-lost",
            [lines[0], f"= ∇_w (w^T X^T X w + {k * k} y^T y + {p} w^T w)"],
            "Multiplying out also gives two middle terms, in which $Xw$ meets $y$.",
        )
    ]
    start = f"∇_w (norm({miss})^2 + {p} norm(w)^2)"
    part = working("derive", "Type a gradient as `grad_w (…)`.", start, lines, DATA, goal=goal, mistakes=mistakes)
    words = "Multiply out. The two middle terms are numbers, and each is the other's transpose, so they are equal."
    return part, paragraphs(words, shown(part)), {"k": k, "p": p}


def challenging(draw: Draw) -> list[Task]:
    return [from_gradient(draw), of_distance(draw), penalised(draw)]


def from_gradient(draw: Draw) -> Task:
    (p, q), k = coefficients(draw), draw.pick(nonzero(9))
    half, slope = Fraction(p, 2), terms((p, "(a^T w) a"), (q, "(A + A^T) w"), (1, "a"))

    def function(square: Fraction | int, form: int, constant: int) -> str:
        return terms((square, " (a^T w)^2"), (form, " w^T A w"), (1, "a^T w"), (constant, ""))

    wrong: list[TextMistake] = [
        ("two-not-undone", function(p, q, k), "Differentiate your square: it brings down a 2."),
        ("two-not-undone", function(half, 2 * q, k), "Differentiate your $w^T A w$: it gives both terms by itself."),
        ("value-not-matched", function(half, q, 0), "Your gradient is right. Now check $f(0)$."),
    ]
    prompt = f"Find the function with $f(0) = {k}$ whose gradient is ${slope}$."
    solution = (
        r"Undo each term. $(a^T w)^2$ has the gradient $2(a^T w) a$, $w^T A w$ has $(A + A^T) w$, and $a^T w$ has $a$. "
        f"All three are 0 at $w = 0$, so $f(w) = {function(half, q, k)}$."
    )
    return (
        expression("function", prompt, "f(w)", function(half, q, k), wrong, SQUARE),
        solution,
        {"p": p, "q": q, "k": k},
    )


def of_distance(draw: Draw) -> Task:
    p, k = draw.pick(range(2, 10)), draw.pick(nonzero(9))
    miss = terms((1, "A w"), (k, "a"))
    wrong: list[TextMistake] = [
        common("transpose-lost", f"{p} A ({miss})/norm({miss})"),
        common("chain-factor-lost", f"{p} ({miss})/norm({miss})", "from the matrix inside the norm"),
        ("norm-squared", f"{2 * p} A^T ({miss})", "That is the gradient of the squared length. This one has a root."),
    ]
    length = rf"\lVert {miss} \rVert"
    part = gradient("distance", f"{p}{length}", f"{p} A^T ({miss})/norm({miss})", wrong, SQUARE, ", where $f$ is not 0")
    solution = (
        rf"The squared length $u = {length}^2$ has the gradient $2A^T ({miss})$. Since $f = {p}\sqrt{{u}}$, the chain "
        rf"rule gives $${GRADIENT} = \frac{{{p}A^T ({miss})}}{{{length}}}.$$"
    )
    return part, solution, {"p": p, "k": k}


def penalised(draw: Draw) -> Task:
    p, k = draw.pick(range(2, 10)), draw.pick(range(2, 10))
    lines = [
        f"2 X^T (X w - y) + {2 * p} (w - {k} a) = 0",
        f"X^T X w - X^T y + {p} w - {p * k} a = 0",
        f"(X^T X + {p} I) w = X^T y + {p * k} a",
        f"w = (X^T X + {p} I)^-1 (X^T y + {p * k} a)",
    ]
    start = f"∇_w (norm(X w - y)^2 + {p} norm(w - {k} a)^2) = 0"
    mistakes = [
        common("two-lost", [f"2 X^T (X w - y) + {p} (w - {k} a) = 0"]),
        (
            "sum-inverted-apart",
            [*lines[:3], f"w = ((X^T X)^-1 + I/{p}) (X^T y + {p * k} a)"],
            "The inverse of a sum is not the sum of the inverses, just as with numbers.",
        ),
    ]
    prompt = f"A penalty pulls this fit towards ${k}a$."
    part = working("solve", prompt, start, lines, {**DATA, **VECTORS}, unknowns=["w"], mistakes=mistakes)
    words = f"Differentiate, and collect the terms in $w$. Taking $w$ out of ${p}w$ leaves ${p}I$, not the number {p}."
    return part, paragraphs(words, shown(part)), {"p": p, "k": k}
