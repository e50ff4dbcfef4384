"""A YAML file that knows the line of everything in it, and says how to mend what people commonly mistype."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import yaml
from pydantic import ValidationError

from omk_hooks.policy.errors import Location, Mistake, PolicyError, explained

MOST_NODES = 1_000_000  # aliases can make a small file stand for an enormous one
PLAIN_VALUES = {"true": True, "false": False, "null": None, "~": None, "": None}
NEEDS_QUOTES = re.compile(r"(?:^\s*-\s+|:\s+|[\[,]\s*)([*!@`%&{][^\s,\]]*)")


class Source:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self._lines = re.split(r"\r\n|[\r\n\x85\u2028\u2029]", content.decode("utf-8-sig", "replace"))
        self._nodes = 0
        try:
            self._root = yaml.compose(content, Loader=yaml.CBaseLoader)
            self.data = (self._value(self._root) if self._root else None) or {}
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.YAMLError:
            line = next((n for n, text in enumerate(self._lines, 1) if not re.fullmatch(r"[^\ufffd\0-\x08]*", text)), 1)
            raise self._error(line, "this is not UTF-8 text. Save the file as UTF-8.") from None
        except RecursionError:
            raise self._error(1, "it is nested too deeply, or an alias contains itself.") from None

    def origin(self, location: Location) -> str:
        return f"{self.name}:{self._line_of(location)}"

    @contextmanager
    def blamed(self, *location: str | int) -> Iterator[None]:
        """Report a fault found inside the block at its line, counting keys from `location`."""
        try:
            yield
        except Mistake as mistake:
            raise PolicyError(f"{self.origin((*location, *mistake.location))}: {mistake}") from None
        except ValidationError as invalid:
            # A misspelt key also shows up as a missing one; the misspelling is the cause.
            error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
            raise PolicyError(f"{self.origin((*location, *error['loc']))}: {explained(dict(error))}") from None

    def _line_of(self, location: Location) -> int:
        node, line = self._root, 0
        for step in location:  # a step that leads nowhere is a bare value's index, or a union's label
            if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if key.value == step:
                        node, line = value, key.start_mark.line
        return line + 1

    def _value(self, node: yaml.Node) -> Any:
        self._nodes += 1
        if self._nodes > MOST_NODES:
            raise self._error(1, f"it holds more than {MOST_NODES:,} values.")
        line, column = node.start_mark.line, node.start_mark.column
        if line < len(self._lines) and self._lines[line].startswith("!", column):  # a tag, which would be dropped
            raise self._error(line + 1, _quote_it(self._lines[line][column:].split()[0]))
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item) for item in node.value]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node)
        return node.value if getattr(node, "style", None) else _plain(node.value)

    def _mapping(self, node: yaml.MappingNode) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(line, "text that starts with `{` or `[` needs quotes around it.")
            if key.value in mapping:
                raise self._error(line, f"`{key.value}` is given twice. Merge the two, or start a new item with `- `.")
            mapping[key.value] = self._value(value)
        return mapping.pop("<<") | mapping if isinstance(mapping.get("<<"), dict) else mapping

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> PolicyError:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        text = "".join(self._lines[line - 1 : line])
        if re.match(r"[ -]*\t", text):
            return self._error(line, "YAML does not allow a tab here. Indent with spaces.")
        for number, earlier in enumerate(self._lines[:line], 1):  # YAML notices only on a later line
            if re.match(r"[ -]*(\w+:)?\xa0", earlier):
                return self._error(number, "YAML does not take a no-break space for a space. Type a plain one.")
        if text.startswith("```"):
            return self._error(line, "this line is Markdown, not YAML. Remove it.")
        if "escape" in str(error.problem):
            return self._error(line, "a backslash is special inside double quotes. Use single quotes.")
        if unquoted := NEEDS_QUOTES.search(re.sub(r"'[^']*'|\"[^\"]*\"", "''", text)):
            return self._error(line, _quote_it(unquoted[1]))
        opened = f" ({error.context} on line {error.context_mark.line + 1})" if error.context_mark else ""
        return self._error(line, f"{error.problem}{opened}. Check the indentation, and quote text that holds `: `.")

    def _error(self, line: int, problem: str) -> PolicyError:
        return PolicyError(f"{self.name}:{line}: {problem}")


def _quote_it(text: str) -> str:
    return f"YAML gives `{text[0]}` a meaning of its own. Put quotes around the value that starts with `{text}`."


def _plain(text: str) -> object:
    """Unquoted text stays text unless nothing is lost: `off`, `0755` and `1.10` mean what they say."""
    if text.lower() in PLAIN_VALUES:
        return PLAIN_VALUES[text.lower()]
    if text[-1].isdigit():
        for kind in (int, float):
            with suppress(ValueError):
                if str(kind(text)) == text:
                    return kind(text)
    return text
