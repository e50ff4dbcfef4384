"""A rule's `command`, `flags` and `args` against a program that would run."""

from __future__ import annotations

from omk_hooks.engine.globs import fits, one_and_no_negated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from omk_hooks.effects.model import Run

ANY_PROGRAM = [("*",)]


def operands_left(selector: Mapping[str, Any], run: Run) -> Sequence[str] | None:
    """The words after those that the selector's `command` names, or None if it does not select `run`."""
    patterns = selector.get("command", ANY_PROGRAM)
    if patterns == ANY_PROGRAM and "flags" not in selector and "args" not in selector:
        return run.words[1:]
    spellings = (run.words, run.typed) if run.typed else (run.words,)
    for pattern in patterns:
        program = pattern[0]
        for words in spellings:
            if words[0] not in program and "*" not in program and "[" not in program and "?" not in program:
                continue  # the usual outcome, reached cheaply
            left = _after(pattern, words, run)
            if left is not None and _has_args(selector.get("args", ()), left):
                return left if one_and_no_negated(selector.get("flags", ()), lambda f: _has_flag(run, f)) else None
    return None


def _has_args(globs: Sequence[str], operands: Sequence[str]) -> bool:
    return one_and_no_negated(globs, lambda glob: any(fits(operand, glob) for operand in operands))


def _after(pattern: Sequence[str], words: Sequence[str], run: Run) -> Sequence[str] | None:
    position = 0
    values: tuple[str, ...] = ()  # of the option just named
    for token in pattern:
        choices = token.split("|")
        if token.startswith("-"):
            if not any(_has_flag(run, choice) for choice in choices):
                return None
            values = () if "=" in token else tuple(value for choice in choices for value in run.flags.get(choice, ()))
            continue
        if not any(fits(value, choice) for value in values for choice in choices):  # as `prod` in `kubectl -n prod`
            while position < len(words) and not any(fits(words[position], choice) for choice in choices):
                if position not in run.maybe_values:
                    return None
                position += 1
            if position == len(words):
                return None
            position += 1
        values = ()
    return words[position:]


def _has_flag(run: Run, flag: str) -> bool:
    name, has_value, glob = flag.partition("=")
    if has_value:
        given = run.flags.get(name) or run.flags.get(name + "=") or _word_after(run, name)
        return any(fits(value, glob) for value in given)
    if name in run.flags:
        return run.flags[name] != ("false",)  # as in `--volumes=false`
    if "*" in name:
        return any(fits(given, name) for given in run.flags)
    is_bundle = len(name) > 2 and not name.startswith("--")
    return is_bundle and all(f"-{letter}" in run.flags for letter in name[1:])


def _word_after(run: Run, flag: str) -> list[str]:
    """What may be the value of an option that no spec describes."""
    if flag not in run.flags:
        return []
    return [value for word, value in zip(run.argv, run.argv[1:], strict=False) if word == flag]
