"""The language of program specs (docs/programs.md), and its compiler to the plain data that a call reads."""

from __future__ import annotations

import re
from importlib.util import find_spec
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from omk_hooks.effects.model import ACCESS_OF
from omk_hooks.effects.programs.arguments import OPTIONAL, REPEATS

ROLES = (*ACCESS_OF, "text", "folder", "empty", "link", "destination", "into", "onto", "exclude",
         "command", "script", "shell", "chdir", "workdir", "env", "mount")  # fmt: skip
VALUE_COUNTS = {"": 0, "=": 1, "==": 2, "[=]": OPTIONAL}
OPTION = re.compile(r"(?P<spellings>[^=\[|]+(?:\|[^=\[|]+)*)(?P<takes>|=|==|\[=\])")
SWITCHES = ("recursive", "no_clobber", "harmless")


def _joined(value: object) -> object:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value) if type(value) is int else value


def _check_options(text: str) -> str:
    for option in text.split():
        if not OPTION.fullmatch(option):
            raise ValueError(f"`{option}` is not an option: write it like `-v|--verbose` or `-o|--output=`")
    return text


def _check_roles(text: str) -> str:
    for role in text.split():
        if role.removesuffix(REPEATS).removesuffix("@") not in ROLES:
            raise ValueError(f"`{role}` is not a role: choose from {', '.join(ROLES)}")
    return text


def _check_reader(name: str) -> str:
    if not find_spec(f"{__package__}.{name}"):
        raise ValueError(f"there is no reader named `{name}`")
    return name


Words = Annotated[str, BeforeValidator(_joined)]
Options = Annotated[Words, AfterValidator(_check_options)]
Roles = Annotated[Words, AfterValidator(_check_roles)]


class Behaviour(BaseModel):
    """What a call does. `when` changes it for the calls that give an option."""

    model_config = ConfigDict(extra="forbid")

    operands: Roles = Field("", description="The role of each operand. The last repeats, or the one marked `...`.")
    default: str = Field("", description="The operand that is assumed when the last role gets none.")
    place: Literal["here", "container", "remote"] = Field("here", description="Of its command, or of `name:path`.")
    complete: bool = Field(False, description="It has no effects but those described.")
    reader: Annotated[str, AfterValidator(_check_reader)] = Field("", description="A module that follows the call.")


class Spec(Behaviour):
    means: Words = Field("", description="The words that this name is short for.")
    style: Literal["plain", "gnu", "go", "tar"] = Field("plain", description="How options are spelled.")
    ordered: bool = Field(False, description="The first operand ends the options.")
    options: Options = Field("", description="Options that change no effect.")
    values: dict[Options, Roles] = Field({}, description="Options whose value has a role.")
    last: Options = Field("", description="Options after which every word is an operand.")
    recursive: bool | Options = Field(False, description="Folders are affected with all that is in them.")
    no_clobber: bool | Options = Field(False, description="A file that exists is not replaced.")
    harmless: bool | Options = Field(False, description="The call does nothing, as with `--help`.")
    when: dict[Options, Behaviour] = Field({}, description="What changes when one of these options is given.")
    global_options: bool = Field(True, description="Its options may also follow a subcommand.")
    data: dict[str, Any] = Field({}, description="Tables for the program's reader, kept as they are.")
    subcommands: dict[Words, Spec | None] = {}


_SPECS = TypeAdapter(dict[Words, Spec | None])


def compile_specs(raw: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Each name and alias in `raw`, with its spec as plain data. Raises pydantic's ValidationError."""
    return _by_name(_SPECS.validate_python(raw))


def _by_name(specs: dict[str, Spec | None]) -> dict[str, dict[str, Any]]:
    named: dict[str, dict[str, Any]] = {}
    for key, spec in specs.items():
        compiled = _compile(spec or Spec())
        for names in key.split():
            spellings = names.split("|")
            named |= dict.fromkeys(spellings, compiled | {"name": spellings[0]})
    return named


def _compile(spec: Spec) -> dict[str, Any]:
    """Only the keys that were set. A switch that options turn on becomes one more entry of `when`."""
    compiled = _plain(spec)
    changes = [(options, _plain(behaviour)) for options, behaviour in spec.when.items()]
    for switch in (*SWITCHES, "last"):
        if isinstance(compiled.get(switch), str):
            changes.append((compiled.pop(switch), {switch: True}))
    options = _option_table(spec, [options for options, _ in changes])
    compiled.pop("values", None)
    compiled["options"] = options
    compiled["when"] = [(_first_spellings(text, options), change) for text, change in changes]
    compiled["last"] = _first_spellings(spec.last, options)
    compiled["subcommands"] = _by_name(spec.subcommands)
    return compiled


def _plain(behaviour: Behaviour) -> dict[str, Any]:
    fields = {key: getattr(behaviour, key) for key in behaviour.model_fields_set}
    return fields | {key: tuple(fields[key].split()) for key in ("operands", "means") if key in fields}


def _option_table(spec: Spec, more: list[str]) -> dict[str, tuple[tuple[str, ...], int, str]]:
    """Each spelling, with all the spellings of its option, how many values that takes, and their role."""
    table: dict[str, tuple[tuple[str, ...], int, str]] = {}
    for text, role in [(spec.options, ""), *((text, "") for text in more), *spec.values.items()]:
        for spellings, count in _declared(text):
            known, known_count, known_role = next((table[name] for name in spellings if name in table), ((), 0, ""))
            merged = tuple(dict.fromkeys(known + spellings))
            table |= dict.fromkeys(merged, (merged, count or known_count or int(bool(role)), role or known_role))
    return table


def _declared(text: str) -> list[tuple[tuple[str, ...], int]]:
    matches = filter(None, map(OPTION.fullmatch, text.split()))
    return [(tuple(match["spellings"].split("|")), VALUE_COUNTS[match["takes"]]) for match in matches]


def _first_spellings(text: str, table: dict[str, tuple[tuple[str, ...], int, str]]) -> tuple[str, ...]:
    return tuple(table[spellings[0]][0][0] for spellings, _ in _declared(text))
