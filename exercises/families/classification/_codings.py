"""The two ways of writing labels, and the logistic loss under each."""

from typing import NamedTuple


class Coding(NamedTuple):
    other: int  # the label that is not 1
    loss: str
    slope: str  # of the loss in the score z

    @property
    def labels(self) -> str:
        return f"The label $y$ is 1 for class 1, and ${self.other}$ otherwise."


CODINGS = {
    "0 and 1": Coding(0, r"\ln(1 + e^z) - yz", r"\sigma(z) - y"),
    "-1 and 1": Coding(-1, r"\ln(1 + e^{-yz})", r"-y\,\sigma(-yz)"),
}
X_LOST = "The chain rule also brings out what multiplies the weight in the score."
