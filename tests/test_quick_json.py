import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omk_hooks import quick_json

DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=40)
@given(DATA)
def test_it_agrees_with_json(value):
    assert quick_json.dumps(value) == json.dumps(value, separators=(",", ":"))
    assert quick_json.loads(f" {json.dumps(value, indent=1, ensure_ascii=False)}\r\n") == value


@pytest.mark.parametrize("text", ["", "{", '{"a": 1} x', '"\n"', "[1,]", "\f1"])
def test_it_rejects_what_json_does(text):
    with pytest.raises(json.JSONDecodeError):
        quick_json.loads(text)
