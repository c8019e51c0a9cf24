"""LTI 1.3 Advantage: registration, launch, deep linking, grades and rosters."""
