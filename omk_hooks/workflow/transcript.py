"""Claude Code's transcript of a conversation: JSON Lines, one message or tool result to a line."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

USAGE_BYTES = 2**20  # from the end; the last reply is near it
CALLS_BYTES = 32 * 2**20
TOKEN_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")


def tokens_in_use(path: str) -> int | None:
    """The size of the model's context at its last reply; None if that is unknown, as it is after compaction."""
    for entry in _entries(reversed(_last_lines(path, USAGE_BYTES)), (b'"usage"', b'"compact_boundary"')):
        if entry.get("subtype") == "compact_boundary":
            return None
        usage = _object(_object(entry.get("message")).get("usage"))
        if total := sum(count for name in TOKEN_COUNTS if isinstance(count := usage.get(name), int)):
            return total
    return None


def tool_calls(path: str, tools: tuple[str, ...]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The name and input of each call of one of `tools`, in order."""
    for entry in _entries(_last_lines(path, CALLS_BYTES), tuple(f'"{tool}"'.encode() for tool in tools)):
        content = _object(entry.get("message")).get("content")
        for block in map(_object, content if isinstance(content, list) else ()):
            if block.get("type") == "tool_use" and block.get("name") in tools:
                yield block["name"], _object(block.get("input"))


def _last_lines(path: str, size: int) -> list[bytes]:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return []
    with open(path, "rb") as file:
        file.seek(max(os.path.getsize(path) - size, 0))
        return file.readlines()


def _entries(lines: Iterable[bytes], needles: tuple[bytes, ...]) -> Iterator[dict[str, Any]]:
    """The main agent's entries that hold one of `needles`. Parsing the others would take most of the time."""
    for line in lines:
        if any(needle in line for needle in needles):
            try:
                entry = _object(json.loads(line))
            except ValueError:
                continue
            if not entry.get("isSidechain"):
                yield entry


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
