"""Control flow. Each function takes a shell, and returns every way that it may be left by the command."""

from __future__ import annotations

from omk_hooks.effects.model import UNKNOWN, Run
from omk_hooks.effects.walk.forecast import should_succeed
from omk_hooks.effects.walk.state import join, split
from omk_hooks.shell import nodes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from omk_hooks.effects.disk import Disk
    from omk_hooks.effects.model import Effect
    from omk_hooks.effects.walk.state import Shell

LONGEST_PIPED_TO = 32


def execute(command: nodes.Command, shell: Shell) -> list[Shell]:
    shell.step()
    match command:
        case nodes.Simple():
            from omk_hooks.effects.walk.commands import simple

            return _exit_on_error(simple(command, shell))
        case nodes.Block(commands):
            return _block(commands, shell)
        case nodes.Chain():
            return _chain(command, shell)
        case nodes.Pipeline():
            return _pipeline(command, shell)
        case nodes.Subshell(body):
            shell.print(subshell(body, shell))
            return _exit_on_error([shell])
        case nodes.Redirected(body, redirects, source):
            from omk_hooks.effects.walk.redirects import redirected

            return redirected(redirects, source, shell, lambda: execute(body, shell))
        case nodes.If():
            return _if(command, shell)
        case nodes.Function(name):
            shell.functions, shell.status = {**shell.functions, name: command}, True
            return [shell]
        case nodes.Case() | nodes.Condition():
            from omk_hooks.effects.walk.conditions import case, condition

            return case(command, shell) if isinstance(command, nodes.Case) else condition(command, shell)
        case _:
            from omk_hooks.effects.walk.loops import loop

            return loop(command, shell)


def execute_each(command: nodes.Command, shells: list[Shell], tested: bool = False) -> list[Shell]:
    """Follow `command` in each shell that is not leaving, and report once what it does in several."""
    after: list[Shell] = []
    effects = shells[0].frame.scope.effects if shells else []
    start = len(effects)
    for shell in shells:
        if shell.leaving:
            after.append(shell)
        else:
            shell.unlikely = False
            after += within(shell, command, tested=True) if tested else execute(command, shell)
    if len(shells) > 1:
        effects[start:] = {_identity(effect): effect for effect in effects[start:]}.values()
    return after


def within(shell: Shell, command: nodes.Command, **changes: Any) -> list[Shell]:
    """Follow `command` with these changes to the frame."""
    outer = shell.frame
    shell.frame = outer.replace(**changes)
    shells = execute(command, shell)
    for each in shells:
        each.frame = outer
    return shells


def subshell(command: nodes.Command, shell: Shell, stdin: str | None = None, **changes: Any) -> str:
    """Follow `command` in a child, with these changes to the scope. Its disk, status and output come back."""
    from omk_hooks.effects.walk.scripts import finish

    frame = shell.frame.replace(scope=shell.frame.scope.replace(**changes))
    child = shell.fork(frame=frame, printed=(), traps={})
    if stdin is not None:
        child.stdin, child.consumed = stdin, 0
    ended = finish(execute(command, child))
    shell.disk, shell.status = ended.disk, ended.status
    return ended.output()


def _block(commands: tuple[nodes.Command, ...], shell: Shell) -> list[Shell]:
    shells = [shell]
    for command in commands:
        shells = execute_each(command, join(shells))
    return shells


def _chain(chain: nodes.Chain, shell: Shell) -> list[Shell]:
    effects = shell.frame.scope.effects
    start, before = len(effects), shell.disk.fork()
    shells = execute_each(chain.first, [shell], tested=True)
    for index, (operator, command) in enumerate(chain.rest, 1):
        settled = {id(each) for each in shells if each.status is not None or each.leaving}
        taken, skipped = split(shells, operator == "&&")
        for each in skipped if operator == "&&" else taken:
            if id(each) not in settled:
                _suppose_failure(each, before, effects[start:])
        taken = join(taken)
        start, before = len(effects), taken[0].disk.fork() if taken else before
        shells = _join_alike(skipped) + execute_each(command, taken, tested=index < len(chain.rest))
    return shells


def _suppose_failure(shell: Shell, before: Disk, effects: list[Effect]) -> None:
    """The command with these effects has failed, so its files may not have moved, and its commit saved nothing."""
    # `mkdir x && cd x; rm *` is meant to go on in x; `grep -q a f && cd x; rm *` may well not.
    shell.unlikely |= should_succeed(effects, shell.disk)
    shell.disk.become(before, shell.disk)
    shell.disk.secured = before.secured


def _join_alike(shells: list[Shell]) -> list[Shell]:
    """Join, but keep the unlikely ways: a `||` further on is written for them."""
    return join([each for each in shells if each.unlikely]) + join([each for each in shells if not each.unlikely])


def _pipeline(pipeline: nodes.Pipeline, shell: Shell) -> list[Shell]:
    *feeders, last = pipeline.commands
    if feeders:
        _pipe(pipeline.commands, shell)
        shells = [shell]
    else:
        shells = execute_each(last, [shell], tested=True)
    if not pipeline.negated:
        return _exit_on_error(shells)
    for each in shells:
        each.status = None if each.status is None else not each.status
    return shells


def _pipe(commands: tuple[nodes.Command, ...], shell: Shell) -> None:
    from omk_hooks.effects.walk.redirects import captures

    scope = shell.frame.scope
    names = [_program_name(command, shell) for command in commands]
    captured = captures(getattr(commands[-1], "redirects", ()), scope.captured)
    text = None
    for index, command in enumerate(commands, 1):
        piped_to = (*names[index : index + LONGEST_PIPED_TO], *scope.piped_to)
        text = subshell(command, shell, text, piped_to=piped_to, captured=captured)
    if "pipefail" in shell.options:
        shell.status = shell.status and None
    shell.print(text or "")


def _program_name(command: nodes.Command, shell: Shell) -> str:
    """What a command of a pipeline is called, as far as can be told before it runs."""
    if not isinstance(command, nodes.Simple) or not command.words:
        return UNKNOWN
    name = (nodes.literal(command.words[0]) or UNKNOWN).rpartition("/")[2]
    spec = shell.frame.scope.world.spec(name)
    return spec["name"] if spec else name


def _if(command: nodes.If, shell: Shell) -> list[Shell]:
    done, pending = [], [shell]
    for condition, body in command.clauses:
        taken, pending = split(execute_each(condition, join(pending), tested=True))
        done += execute_each(body, join(taken))
    for each in pending:
        each.status = each.status if each.leaving else True
    return join(done + execute_each(command.otherwise, join(pending)))


def _exit_on_error(shells: list[Shell]) -> list[Shell]:
    for shell in shells:
        if shell.status is False and "errexit" in shell.options and not shell.frame.tested and not shell.leaving:
            shell.leave("exit", False)
    return shells


def _identity(effect: Effect) -> tuple[object, ...]:
    if isinstance(effect, Run):
        return effect.source, effect.argv, effect.cwd, effect.stdin, effect.place, *effect.env.items()
    by = effect.by and _identity(effect.by)
    return by, effect.source, effect.how, effect.path, effect.holds, effect.content, effect.sweeping, effect.secured
