"""The minimiser of a formula loss for data in general: its derivation and its closed form."""
