"""From a project's YAML files to the plain data that `Policy` wraps."""

from __future__ import annotations

import marshal
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from omk_hooks.effects.programs.spec import compile_specs
from omk_hooks.policy import trust
from omk_hooks.policy.cache import Inputs, package_stamp
from omk_hooks.policy.index import index_of
from omk_hooks.policy.layers import POLICIES, Gatherer, Part, pack_path, resolve
from omk_hooks.policy.patterns import regular_expression, split_words
from omk_hooks.policy.schema import Exemption, Rule
from omk_hooks.policy.selectors import Offer, SelectorCompiler, under
from omk_hooks.policy.source import Mistake, PolicyError, did_you_mean
from omk_hooks.project import Project

ENGINE_PATH_LISTS = ("credentials", "build_output", "precious", "litter", "scratch")
INTERPRETER = re.compile(r"(ba|z|da|k|fi)?sh|python[\d.]*|node|perl|ruby|osascript|pwsh|powershell(\.exe)?")


def compile_policy(project: Project, vocabulary: Mapping[str, Offer], files: dict[str, str]) -> dict[str, Any]:
    """`files` has each layer's path. A broken policy compiles to the default one, with `error` set."""
    inputs = Inputs()
    stamps = {"package": package_stamp(), "stamps": inputs.stamps}
    try:
        return _compile(project, vocabulary, inputs, files) | stamps
    except PolicyError as error:
        return _compile(project, vocabulary, inputs, {}) | stamps | {"error": str(error)}


def _compile(
    project: Project, vocabulary: Mapping[str, Offer], inputs: Inputs, files: dict[str, str]
) -> dict[str, Any]:
    gatherer = Gatherer(project, inputs)
    gatherer.add_layers(files)
    untrusted, digest = _withhold_until_trusted(gatherer) if trust.needs_trust(project, inputs) else ([], "")
    # People's own rules come first: of two that block, theirs says more.
    parts = sorted(gatherer.parts.values(), key=lambda part: part.is_shipped)
    rules = RuleCompiler(parts, vocabulary, tighten_only=bool(untrusted))
    shared = SelectorCompiler(vocabulary, rules.lists)
    return {
        "error": "",
        "files": [path for path, part in gatherer.parts.items() if not part.is_shipped],
        "untrusted": untrusted,
        "trust_digest": digest,
        "roots": [os.path.realpath(resolve(r, project.root, project.home)) for p in parts for r in p.file.roots],
        "lists": marshal.dumps(rules.lists),
        "path_lists": _path_lists(shared, parts),
        "tokens": marshal.dumps(list(_tokens(parts))),
        "sample": marshal.dumps(gatherer.source(f"{POLICIES}/sample.yaml").data),
        "specs": _specs(gatherer, parts),
        "rules": [marshal.dumps(rule) for rule in rules.compiled],
        "index": index_of(rules.compiled),
        "written_rules": marshal.dumps(rules.written),
        "written_exceptions": marshal.dumps([written for written, _ in rules.exceptions]),
        "fact_modules": {name: offer.module for name, offer in vocabulary.items()},
    }


def _withhold_until_trusted(gatherer: Gatherer) -> tuple[list[str], str]:
    """Strip the repository's files of what loosens, unless the user has agreed to it; say what, with its digest."""
    parts = gatherer.parts
    shipped_lists = set(_lists(part for part in parts.values() if part.is_shipped or not part.is_from_repository))
    found = trust.loosenings(parts.values(), shipped_lists)
    if any(part.is_from_repository for part in parts.values()) and pack_path("default") not in parts:
        found["`extends` leaves out the pack `default`"] = sorted(part.pack for part in parts.values())
    digest = trust.digest_of(found)
    if not found or trust.is_trusted(gatherer.project, gatherer.inputs, digest):
        return [], digest
    parts.update({path: trust.tightening_only(part, shipped_lists) for path, part in parts.items()})
    gatherer.add(pack_path("default"))
    return list(found), digest


def _lists(parts: Iterable[Part]) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for part in sorted(parts, key=lambda part: not part.is_shipped):  # later patterns win, so people's go last
        for name, items in part.file.lists.items():
            lists.setdefault(name, []).extend(items)
    return lists


def _path_lists(compiler: SelectorCompiler, parts: list[Part]) -> dict[str, bytes]:
    for part in parts:
        for name in part.file.lists.keys() & set(ENGINE_PATH_LISTS):
            with part.source.blamed("lists", name):
                compiler.paths(part.file.lists[name])
    return {name: marshal.dumps(compiler.paths(f"${name}")) for name in ENGINE_PATH_LISTS}


def _tokens(parts: list[Part]) -> Iterator[dict[str, Any]]:
    for part in parts:
        for index, token in enumerate(part.file.tokens):
            with part.source.blamed("tokens", index, "pattern"):
                regular_expression(token.pattern)
            yield token.model_dump()


def _specs(gatherer: Gatherer, parts: list[Part]) -> dict[str, bytes]:
    specs: dict[str, Any] = {}
    for path in sorted(Path(POLICIES, "programs").glob("*.yaml")):
        source = gatherer.source(str(path))
        with source.blamed():
            specs |= compile_specs(source.data)
    locking = {part.layer for part in parts for rule in part.file.rules if rule.locked}
    for part in parts:
        with part.source.blamed("programs"):
            added = compile_specs(part.file.programs)
        # Replacing a spec could hide a program's effects from another layer's locked rule.
        specs = added | specs if locking - {part.layer} else specs | added
    packed = {id(spec): marshal.dumps(spec) for spec in specs.values()}  # aliases share one copy
    return {name: packed[id(spec)] for name, spec in specs.items()}


class RuleCompiler:
    """Compiles each rule together with the exceptions that may lift it."""

    def __init__(self, parts: list[Part], vocabulary: Mapping[str, Offer], tighten_only: bool) -> None:
        self.parts, self.vocabulary = parts, vocabulary
        self.lists = _lists(parts)
        self.used: set[str] = set()
        self.written: list[dict[str, Any]] = []
        self.compiled: list[dict[str, Any]] = []
        self.exceptions = [
            self._exception(exception, part, index)
            for part in parts
            for index, exception in enumerate(part.file.exceptions)
        ]
        for part in parts:
            seen: set[str] = set()
            for index, rule in enumerate(part.file.rules):
                with part.source.blamed("rules", index):
                    if rule.id in seen:
                        raise Mistake(f"another rule in this file has the id `{rule.id}`.", "id")
                    seen.add(rule.id)
                    if not (tighten_only and part.is_from_repository and trust.power_of(rule, part)):
                        self._add(rule, part, index)
        for recorder in sorted({vocabulary[name].fed_by for name in self.used} - {""}):
            implied = {"id": f"omk.{recorder}", "event": ["postToolUse"], "action": "run", "task": recorder}
            self.compiled.append(implied | {"observe": False})

    def _exception(self, exception: Exemption, part: Part, index: int) -> tuple[dict[str, Any], dict[str, Any]]:
        written = _written(exception, part, ["exceptions", index])
        with part.source.blamed("exceptions", index):
            ids = [rule.id for other in self.parts for rule in other.file.rules]
            for name in exception.rule:
                # A user's file serves every project, so it may name a rule that this one lacks.
                if part.layer != "user" and not any(fnmatchcase(known, name) for known in ids):
                    raise Mistake(f"no rule has the id `{name}`.{did_you_mean(name, ids)}", "rule")
            compiled = SelectorCompiler(self.vocabulary, self.lists, self.used).selector(exception)
        return written, compiled | {"until": written.get("until")}

    def _add(self, rule: Rule, part: Part, index: int) -> None:
        own_layer = (other for other in self.parts if other.is_shipped or other.layer == part.layer)
        compiler = SelectorCompiler(self.vocabulary, self.lists | _lists(own_layer) if rule.locked else self.lists)
        written = _written(rule, part, ["rules", index]) | {"event": rule.event}
        written["observe"] = rule.observe or part.observed or (not rule.locked and self._is_observed_locally(part))
        compiled = {key: value for key, value in written.items() if key != "examples"} | compiler.selector(rule)
        compiled["sees"] = compiler.used & {"place", "how"}
        for key in ("message", "fix"):
            with under(key):
                compiled[key] = compiler.template(getattr(rule, key).strip())
        if rule.throttle:
            compiled["throttle"] = rule.throttle.model_dump() | {"per": compiler.template(rule.throttle.per)}
        if rule.action == "run":
            compiled |= self._job(rule, compiler)
        compiled["exceptions"] = [
            selector
            for exception, selector in self.exceptions
            if any(fnmatchcase(rule.id, name) for name in exception["rule"])
            and (not rule.locked or exception["layer"] == part.layer)
        ]
        self.used |= compiler.used
        self.written.append(written)
        self.compiled.append(compiled)

    def _is_observed_locally(self, part: Part) -> bool:
        return part.layer == "team" and any(other.layer == "local" and other.file.observe for other in self.parts)

    def _job(self, rule: Rule, compiler: SelectorCompiler) -> dict[str, Any]:
        if rule.task:
            tasks = [name for name, offer in self.vocabulary.items() if offer.is_task]
            if rule.task not in tasks:
                raise Mistake(f"unknown task `{rule.task}`.{did_you_mean(rule.task, tasks)}", "task")
            with under("options"):
                self.vocabulary[rule.task].check_options(rule.options)
                return {"options": {name: compiler.option(value) for name, value in rule.options.items()}}
        with under("run"):
            words = split_words(rule.run[0]) if len(rule.run) == 1 else compiler.items(rule.run)
            argv = [compiler.template(word) for word in words]
            if INTERPRETER.fullmatch(os.path.basename(words[0])):
                for option, script in zip(words, argv[1:], strict=False):
                    if re.fullmatch(r"-[a-z]*[ce]|--eval|-Command", option) and not isinstance(script, str):
                        raise Mistake("a fact inside a script would run as code. Pass it as an argument after it.")
        return {"run": argv, "timeout": rule.timeout}


def _written(model: Rule | Exemption, part: Part, location: list[str | int]) -> dict[str, Any]:
    where = {"origin": part.source.origin(location), "layer": part.layer, "pack": part.pack}
    return model.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True) | where
