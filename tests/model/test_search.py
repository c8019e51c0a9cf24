"""A short, seeded run of the search. `python -m tests.model` runs it for longer."""

from tests.model.machine import search


def test_the_product_agrees_with_the_model_in_whatever_order_people_act(db):
    search(seed=1, histories=5, shrinks=False)
