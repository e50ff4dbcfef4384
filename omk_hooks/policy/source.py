"""A YAML file that knows the line of everything in it, and says how to mend what people commonly mistype."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from typing import Any

import yaml
from pydantic import ValidationError

from omk_hooks.policy import schema

Location = Sequence[str | int]

MOST_NODES = 1_000_000  # aliases can make a small file stand for an enormous one
PLAIN_VALUES = {"true": True, "false": False, "null": None, "~": None, "": None}
NEEDS_QUOTES = re.compile(r"(?:^\s*-\s+|:\s+|[\[,]\s*)([*!@`%&{][^\s,\]]*)")


class PolicyError(Exception):
    """A fault in a policy, as `file:line: what to do`."""


class Mistake(ValueError):
    """A fault at some keys below the part being compiled."""

    def __init__(self, problem: str, *location: str | int) -> None:
        super().__init__(problem)
        self.location = location


def did_you_mean(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean `{close}`?" for close in get_close_matches(word, list(known), n=1))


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
            raise PolicyError(f"{self.origin((*location, *error['loc']))}: {_explained(dict(error))}") from None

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


def _explained(error: dict[str, Any]) -> str:
    keys = [step for step in error["loc"] if isinstance(step, str) and step.isidentifier() and step.islower()]
    key = keys[-1] if keys else "the file"
    match error["type"]:
        case "extra_forbidden":
            return f"unknown key `{error['loc'][-1]}`.{did_you_mean(str(error['loc'][-1]), _keys_at(error['loc']))}"
        case "missing":
            return f"`{key}` is missing."
        case "value_error":
            return f"{error['ctx']['error']}."
        case "literal_error":
            choices = error["ctx"]["expected"]
            close = did_you_mean(str(error["input"]), re.findall(r"'(\w+)'", choices))
            if key == "version":
                close = " Write `version: 1`, or upgrade omk-hooks."
            return f"`{key}` cannot be `{error['input']}`.{close or f' It must be {choices}.'}"
        case "string_type":
            return f"`{key}` must be text. Put quotes around it."
        case "model_type" | "dict_type":
            return f"expected `key: value` lines in {f'`{key}`' if keys else key}."
    return f"`{key}`: {error['msg']}."


def _keys_at(location: Location) -> list[str]:
    """The keys that the schema allows beside the last step of `location`."""
    parents = [step for step in location[:-1] if step in schema.MODEL_UNDER]
    model = schema.MODEL_UNDER[str(parents[-1])] if parents else schema.PolicyFile
    return [field.alias or name for name, field in model.model_fields.items()]
