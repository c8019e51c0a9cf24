"""Problem sets from building to marking: policy, answers, scores and corrections."""
