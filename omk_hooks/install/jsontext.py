"""Changing a JSON file that belongs to someone else: whatever keeps its value keeps its bytes."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

BLANK = "\ufeff \t\r\n"
LINE_START = re.compile(r"(\r\n|\r|\n)([ \t]*)\Z")
SPACE = re.compile(r"\s*")
COLON = re.compile(r"\s*:\s*")


class Verbatim(str):
    """A value that is JSON text already."""


@dataclass(frozen=True)
class Member:
    """What stands between two commas of an object or an array."""

    before: str
    label: str  # an object's `"key": `
    text: str
    after: str = ""
    key: str = ""
    value: Any = None


def parse(text: str) -> dict[str, Any]:
    """The object in `text`. Raises ValueError with the cause."""
    try:
        data = json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_duplicates)
    except json.JSONDecodeError as error:
        raise ValueError(f"invalid JSON at line {error.lineno}, column {error.colno} ({error.msg})") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(data, dict):
        raise ValueError("the JSON is not an object")
    return data


def patched(text: str, data: Any) -> str:
    """`text`, changed as little as it takes to hold `data`. New members go last, laid out like their neighbours."""
    body = text.strip(BLANK)
    head, _, tail = text.partition(body)
    first_line = re.search(r"(\r\n|\r|\n)([ \t]*)", body + tail)
    newline, indent = first_line.groups() if first_line else ("\n", "")
    return head + _patched(body, parse(text), data, newline, indent or "  ") + tail


def empty_values(text: str, pointer: str = "") -> Iterator[tuple[str, str]]:
    """The place (`/key/key`) and spelling of each null, empty array and empty object, as far as objects lead."""
    text = text.strip(BLANK)
    value = json.loads(text)
    if value in (None, [], {}):
        yield pointer, text
    elif isinstance(value, dict):
        for member in _members(text):
            yield from empty_values(member.text, f"{pointer}/{member.key}")


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"the JSON has the key {json.dumps(key)} twice")
    return dict(pairs)


def _patched(text: str, old: Any, new: Any, margin: str, indent: str) -> str:
    """`margin` is the line break and indentation before this value's member; empty if it shares its line."""
    if isinstance(new, Verbatim):
        return new
    if old == new:
        return text
    if not (old and new and type(old) is type(new) and isinstance(old, dict | list)):
        return _dumped(new, margin, indent)

    members = _members(text)
    first, last = members[0], members[-1]
    inner = _margin(last.before)
    unused = [*members[:-1], replace(last, after="")]

    def added(label: str, value: Any) -> Member:
        return Member(inner or " ", label, _dumped(value, inner, indent))

    if isinstance(new, dict):
        result = [
            replace(member, text=_patched(member.text, member.value, new[member.key], _margin(member.before), indent))
            for member in unused
            if member.key in new
        ]
        result += [added(f"{json.dumps(key)}: ", value) for key, value in new.items() if key not in old]
    else:
        result = []
        for value in new:
            same = next((member for member in unused if member.value == value), None)
            unused = [member for member in unused if member is not same]
            result.append(same or added("", value))
    result[0] = replace(result[0], before=first.before)
    result[-1] = replace(result[-1], after=last.after)
    return text[0] + ",".join(m.before + m.label + m.text + m.after for m in result) + text[-1]


def _members(text: str) -> list[Member]:
    """The members of a valid object or array that has some."""
    decode = json.JSONDecoder().raw_decode
    members = []
    start = 1
    while start < len(text):
        key = ""
        label_start = value_start = _skip(SPACE, text, start)
        if text[0] == "{":
            key, key_end = decode(text, label_start)
            value_start = _skip(COLON, text, key_end)
        value, value_end = decode(text, value_start)
        end = _skip(SPACE, text, value_end)
        before, label = text[start:label_start], text[label_start:value_start]
        members.append(Member(before, label, text[value_start:value_end], text[value_end:end], key, value))
        start = end + 1
    return members


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    return found.end() if (found := pattern.match(text, start)) else start


def _margin(space: str) -> str:
    return found[0] if (found := LINE_START.search(space)) else ""


def _dumped(value: Any, margin: str, indent: str) -> str:
    return json.dumps(value, indent=indent if margin else None, ensure_ascii=False).replace("\n", margin)
