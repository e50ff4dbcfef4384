"""JSON for the per-call path, straight from the C module behind `json`.

Importing `json` itself imports `re` and compiles six patterns, which would be a fifth of a whole call.
"""

from __future__ import annotations

from _json import encode_basestring_ascii, make_encoder, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Defaults:
    """The settings of a `json.JSONDecoder()`."""

    strict = True
    parse_int = int
    parse_float = parse_constant = float

    def __getattr__(self, hook: str) -> None:
        """No hook is set, whichever ones this version of Python has."""


_scan = make_scanner(_Defaults())  # type: ignore[arg-type]


def loads(text: str) -> Any:
    """As `json.loads`, which is left to explain what is wrong with a text."""
    bare = text.strip(" \t\r\n")
    try:
        value, end = _scan(bare, 0)
        if end == len(bare):
            return value
    except (StopIteration, ValueError, SystemError):  # the last is how 3.11 says that `json` is not imported
        pass
    import json

    return json.loads(text)


def dumps(value: object) -> str:
    """As `json.dumps` with no spaces, for plain data."""
    encode = make_encoder(None, _refuse, encode_basestring_ascii, None, ":", ",", False, False, True)
    return "".join(encode(value, 0))


def _refuse(value: object) -> None:
    raise TypeError(f"{type(value).__name__} is not plain data")
