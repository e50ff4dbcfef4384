"""Faults in a policy, in words that say how to mend them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from omk_hooks.policy import schema

Location = Sequence[str | int]  # keys and indexes, from the top of a file


class PolicyError(Exception):
    """A fault in a policy, as `file:line: what to do`."""


class Mistake(ValueError):
    """A fault at some keys below the part being compiled."""

    def __init__(self, problem: str, *location: str | int) -> None:
        super().__init__(problem)
        self.location = location


def did_you_mean(word: str, known: Iterable[str]) -> str:
    spellings = {each.lower(): each for each in known}
    return "".join(f" Did you mean `{spellings[close]}`?" for close in get_close_matches(word.lower(), spellings, n=1))


@contextmanager
def under(*location: str | int) -> Iterator[None]:
    """Place a Mistake made inside the block at these keys."""
    try:
        yield
    except Mistake as mistake:
        raise Mistake(str(mistake), *location, *mistake.location) from None


def explained(error: dict[str, Any]) -> str:
    """One of pydantic's errors."""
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
        case _ if error["input"] is None:
            return f"`{key}` is empty. Give it a value (in quotes if it starts with `#`), or remove it."
        case _ if key == "until":
            return f"`until` cannot be `{error['input']}`. Write the date as year-month-day, such as 2030-01-31."
        case "string_type" if key in ("args", "content", "tool") and isinstance(error["input"], dict):
            return f"`{key}` must be text. To match the fields of a tool's input, write `input: {{FIELD: REGEX}}`."
        case "string_pattern_mismatch":
            return f"`{key}` may hold only letters, digits, `_`, `.` and `-`."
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
