import pytest

from exercises.checker import Spec


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "essay"}, "`kind` must be one of"),
        ({"kind": ["number"]}, "`kind` must be one of"),
        ({"key": None}, "`key` must be"),
        ({"key": "2 +"}, "The key cannot be read"),
        ({"key": "1/0"}, "divides by zero"),
        ({"kind": "set", "key": "[4, 3]"}, "lower end"),
        ({"places": -1}, "`places` must be"),
        ({"places": True}, "`places` must be"),
        ({"match": "some"}, "`match` must be"),
        ({"off_data": "yes"}, "`off_data` must be"),
        ({"form": "tidy"}, "`form` must be one of"),
        ({"symbols": ["h"]}, "`symbols` must map"),
        ({"symbols": {"h": "complex"}}, "The domain of `h`"),
        ({"symbols": {"h h": "real"}}, "cannot name a symbol"),
        ({"symbols": {"w0": "real", "w_0": "real"}}, "spellings of one name"),
        ({"symbols": {"y": "data", "n": "real"}}, "number of readings"),
    ],
)
def test_a_bad_field_is_named(fields, cause):
    with pytest.raises(ValueError, match=cause):
        Spec.of({"kind": "number", "key": "1"} | fields)


def test_unknown_and_empty_fields_are_ignored():
    plain = {"kind": "number", "key": "1"}
    assert Spec.of(plain | {"colour": "red", "form": None, "symbols": None, "places": None}) == Spec.of(plain)
