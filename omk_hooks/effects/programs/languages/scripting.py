"""Perl, Ruby, PHP and R. The first two can also run their code on each line of some files, to print or to edit them."""

from __future__ import annotations

from omk_hooks.effects.programs.languages.interpreter import find_code, interpret, run_as_program
from omk_hooks.effects.programs.streams import STANDARD_INPUT, has

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.effects.model import Run
    from omk_hooks.effects.scope import Scope


def follow(run: Run, scope: Scope) -> str | None:
    code, argv = find_code(run, scope, "-r" if run.program == "php" else "-e")
    if run_as_program(scope, argv):
        return None
    if run.program in ("perl", "ruby") and has(run, "-n", "-p", "-a", "-F", "-i"):
        for word in argv[1:]:
            if word not in STANDARD_INPUT:
                _filter(run, scope, word)
    return interpret(run, scope, run.program, code, argv)


def _filter(run: Run, scope: Scope, word: str) -> None:
    if "-i" not in run.flags:
        scope.touch("show", word)
        return
    for suffix in run.flags["-i"]:
        scope.touch("replace", word + suffix, origin=word)
    scope.touch("edit", word)
