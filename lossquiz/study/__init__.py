"""Learning with no grade at stake: lessons, practice, cards and the explorer."""
