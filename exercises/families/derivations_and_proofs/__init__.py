NUMBER = 9
TITLE = "Derivations and proofs"
