"""A whole question from a typed loss. The open-ended work is done once, and each version only evaluates its results."""
