import pytest
from django.core.cache import cache

ANSWER = "sum(x_i y_i)/sum(x_i^2) + 123"
COSTLY = {
    "lesson": ("/learn/through-the-origin/", {"_question": "feature", "feature": ANSWER}),
    "preview": ("/learn/through-the-origin/preview/feature/", {"feature": ANSWER}),
    "card": ("/cards/line-through-the-origin/study/", {"card": "best-slope", "answer": ANSWER}),
    "practice": ("/practice/next/?family=best-slope", {"slope": ANSWER}),
    "explorer": ("/explore/", {"readings": "1\n123\n", "model": "constant", "loss": "squared"}),
}


@pytest.fixture(autouse=True)
def _no_allowance(monkeypatch):
    monkeypatch.setattr("lossquiz.accounts.effort.MOST_SECONDS", 0)
    cache.clear()


@pytest.mark.parametrize("page", COSTLY)
def test_a_visitor_who_has_used_their_time_must_wait_and_nobody_else_must(client, student, page):
    path, fields = COSTLY[page]
    if page == "practice":
        path = client.get(path)["Location"]
    assert client.post(path, fields).status_code < 400
    refused = client.post(path, fields)
    assert refused.status_code == 429
    assert "a lot of calculation" in refused.text
    assert page == "preview" or "123" in refused.text
    assert client.post(path, fields, REMOTE_ADDR="192.0.2.7").status_code < 400
    assert student.post(path, fields).status_code < 400
