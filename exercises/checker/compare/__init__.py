"""Step two: is the answer the key?

A `program` evaluates both at a point, by `arithmetic`. Between its `kinks` a formula is analytic, so one random point
speaks for a whole piece; `cells` and `lines` find the pieces and `samples` visits them. Each kind has its own rule.
"""
