"""The subject: risks and their minimisers, answer checking, question families and figures."""
