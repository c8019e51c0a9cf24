"""Pieces of templates that are rendered once, and never shown to somebody for whom they would differ."""

from unittest.mock import Mock

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.urls import clear_script_prefix, set_script_prefix

from exercises import markup
from lossquiz.core.ui import fragments


def rendered(source, *contexts):
    template = Template(source)
    return [template.render(Context(each)) for each in contexts]


@pytest.fixture
def typeset(monkeypatch):
    """Counts what the `inline` filter renders."""
    monkeypatch.setattr(markup, "to_inline_html", counter := Mock(wraps=markup.to_inline_html))
    monkeypatch.setattr(fragments, "_store", fragments._Store())
    return counter


def test_a_piece_is_rendered_once_for_each_content_and_its_holes_every_time(typeset):
    source = "{% kept text=part.text %}{{ text|inline }}: {% fresh %}{{ answer }}{% endfresh %}.{% endkept %}"
    asked = [{"part": {"text": text}, "answer": answer} for text, answer in [("a", "1"), ("b", "2"), ("a", "<")]]
    assert rendered(source, *asked) == ["a: 1.", "b: 2.", "a: &lt;."]
    assert typeset.call_count == 2


@pytest.mark.parametrize(
    "piece",
    [
        "{{ name }}",
        "{% if name == 'Ada' %}Ada{% endif %}",
        "{% for letter in name %}{{ letter }}{% endfor %}",
        "{% kept name %}{{ name }}{% endkept %}",
        "{% kept %}{% fresh %}{{ name }}{% endfresh %}{% endkept %}",
    ],
)
def test_a_piece_that_reads_more_than_it_names_is_not_kept(piece):
    assert rendered(f"{{% kept %}}{piece}{{% endkept %}}", {}, {"name": "Ada"}, {}) == ["", "Ada", ""]


def test_values_that_are_equal_but_shown_differently_are_kept_apart():
    assert rendered("{% kept n %}{{ n }}{% endkept %}", {"n": 1}, {"n": True}, {"n": "1"}, {}) == ["1", "True", "1", ""]


def test_no_launch_gets_the_address_of_another():
    template, found = Template("{% kept %}{% url 'learn' %}{% endkept %}"), []
    for prefix in "/lti/in/first/", "/lti/in/second/", "/":
        set_script_prefix(prefix)
        found.append(template.render(Context()))
        clear_script_prefix()
    assert found == ["/lti/in/first/learn/", "/lti/in/second/learn/", "/learn/"]


def test_what_is_kept_is_bounded(typeset, monkeypatch):
    monkeypatch.setattr(fragments, "MOST_CHARACTERS", 1000)
    texts = [str(number) * 200 for number in range(10)]
    assert rendered("{% kept text %}{{ text }}{% endkept %}", *({"text": text} for text in texts)) == texts
    assert len(fragments._store) <= 2


@pytest.mark.parametrize("tag", ["kept", "fresh"])
def test_a_block_is_refused(tag):
    with pytest.raises(TemplateSyntaxError, match="cannot hold a block"):
        Template(f"{{% {tag} %}}{{% block a %}}{{% endblock %}}{{% end{tag} %}}")


def test_a_questions_boxes_and_feedback_are_kept(student, question, keys, typeset):
    page = f"/questions/{question.pk}/"
    student.post(page, {id: f"{key} + 100" for id, key in keys.items()})
    assert typeset.called
    typeset.reset_mock()
    assert student.get(page).text.count(' + 100"') >= 2 * len(keys)
    assert not typeset.called
