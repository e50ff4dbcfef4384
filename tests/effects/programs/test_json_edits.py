import json

import pytest

from omk_hooks.effects.model import UNKNOWN

DOCUMENT = """echo '{"a": {"b": 1}, "c": [1, 2]}' | jq """


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (".", {"a": {"b": 1}, "c": [1, 2]}),
        ("""'.a.b = "x | y: $z"'""", {"a": {"b": "x | y: $z"}, "c": [1, 2]}),
        ("'del(.a) | del(.c[0]) | del(.none)'", {"c": [2]}),
        (
            """'.c += [3] | .a += {d: true} | .["e-f"].g = null'""",
            {"a": {"b": 1, "d": True}, "c": [1, 2, 3], "e-f": {"g": None}},
        ),
        ("--arg x 1 --argjson y 1 '.a = $x | .c = $y'", {"a": "1", "c": 1}),
    ],
)
def test_literal_edits_have_known_output(printed, arguments, expected):
    assert json.loads(printed(DOCUMENT + arguments)) == expected


@pytest.mark.parametrize(
    "arguments",
    [
        ".a",
        "'.a = .c'",
        "'.a == 1'",
        "'.a = 1 + 1'",
        "'.c.d = 1'",
        "'.a = $x'",
        "-s .",
        "--arg x \"$(tool)\" '.a = $x'",
    ],
)
def test_other_filters_are_unknown(printed, arguments):
    assert printed(DOCUMENT + arguments) == UNKNOWN
