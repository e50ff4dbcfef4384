"""Evaluates a rule's `when`."""

from __future__ import annotations

import os
import re

from omk_hooks.engine.globs import fits
from omk_hooks.engine.scene import items_of
from omk_hooks.engine.templates import fill, text_of, values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from omk_hooks.engine.scene import Scene

SWITCHED_OFF = ("", "0", "false", "no", "off")


def holds(condition: tuple[Any, ...], scene: Scene) -> bool:
    match condition:
        case "fact", name, tests:
            return passes(scene.value(name), tests, scene)
        case "question", name, arguments:
            return any(scene.offered(name)(scene, argument) for argument in values(arguments, scene))
        case "all", clauses:
            return all(holds(clause, scene) for clause in clauses)
        case "any", clauses:
            return any(holds(clause, scene) for clause in clauses)
        case "not", clause:
            return not holds(clause, scene)
        case "effects", quantifier, selectors:
            from omk_hooks.engine.matching import selects

            fitting = (any(selects(each, scene.at(effect, each)) for each in selectors) for effect in scene.effects)
            return all(fitting) if quantifier == "every" else any(fitting)
    raise AssertionError(condition)


def passes(value: Any, tests: Iterable[tuple[str, Any]], scene: Scene) -> bool:
    return all(_passes(value, test, operand, scene) for test, operand in tests)


def _passes(value: Any, test: str, operand: Any, scene: Scene) -> bool:
    match test:
        case "truth":
            return operand is (value.lower() not in SWITCHED_OFF if isinstance(value, str) else bool(value))
        case "not":
            return not passes(value, operand, scene)
        case "every" | "some":
            return (all if test == "every" else any)(passes(item, operand, scene) for item in items_of(value))
        case "above" | "below":
            number, bounds = _number(value), [_number(bound) for bound in values(operand, scene)]
            sign = 1 if test == "above" else -1
            return any(sign * (number - bound) > 0 for bound in bounds)
        case "has":
            whole = value if isinstance(value, str | dict) else [text_of(item) for item in items_of(value)]
            return all(part in whole for part in values(operand, scene))
    if not (texts := [text_of(item) for item in items_of(value)]):
        return False
    match test:
        case "is":
            return not set(values(operand, scene)).isdisjoint(texts)
        case "glob":
            return any(fits(text, glob) for glob in values(operand, scene) for text in texts)
        case "matches":
            return any(re.search(fill(pattern, scene, re.escape), text) for pattern in operand for text in texts)
    territory = scene.territory
    paths = (territory.absolute(text) for text in texts if text)
    return any(territory.matches(operand, path, os.path.isdir(path)) for path in paths)


def _number(value: Any) -> float:
    """A list's length, or a number. What is neither is above and below nothing."""
    try:
        return len(value) if isinstance(value, list | tuple | set | frozenset | dict) else float(value)
    except (TypeError, ValueError):
        return float("nan")
