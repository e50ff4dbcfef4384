"""Loops. Rounds are followed one by one while that is cheap; those left over are followed as one, blurred."""

from __future__ import annotations

from omk_hooks.effects.model import UNKNOWN, Run, Text
from omk_hooks.effects.walk.expansion import expand, expand_text
from omk_hooks.effects.walk.state import back_in, blur, join, split, vague
from omk_hooks.effects.walk.statements import execute_each
from omk_hooks.shell import nodes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from omk_hooks.effects.model import Effect
    from omk_hooks.effects.walk.state import Shell

FEW_ROUNDS = 20  # a longer count is first tried as one round
MOST_ROUNDS = 200  # of a `while` that is not reading its input
DOUBTFUL_ROUNDS = 2  # of a `while` that may end at any time


def loop(command: nodes.Command, shell: Shell) -> list[Shell]:
    outer = shell.frame
    shell.frame = outer.replace(loops=outer.loops + 1)
    if isinstance(command, nodes.For):
        shells = _for(command, [item for word in command.words for item in expand(word, shell)], shell)
    elif isinstance(command, nodes.CountingFor):
        shells = _counting(command, shell)
    else:
        assert isinstance(command, nodes.While)
        shells = _while(command, shell)
    return back_in(outer, shells)


def _for(command: nodes.For, items: Sequence[str], shell: Shell) -> list[Shell]:
    if len(items) > FEW_ROUNDS and all(item.isdigit() or item == UNKNOWN for item in items):
        effects = shell.frame.scope.effects
        start = len(effects)
        shells = _any_rounds(command, vague(items), [shell.fork()])
        if not any(map(_has_unknown_target, effects[start:])):
            return shells
        del effects[start:]
    shell.status = True
    shells = [shell]
    ended: list[Shell] = []
    for index, item in enumerate(items):
        if (UNKNOWN in item and len(items) == 1) or (shell.is_weary() and index >= DOUBTFUL_ROUNDS):
            return join(ended + _any_rounds(command, vague(items[index:]), shells))
        for each in shells:
            each.assign(command.name, item)
        shells, left = _round(command.body, shells)
        ended = join(ended + left)
        if not shells:
            break
    return join(ended + shells)


def _any_rounds(command: nodes.For, item: str, shells: list[Shell]) -> list[Shell]:
    """Any number of rounds, each with an item like `item`."""
    for shell in shells:
        shell.assign(command.name, item)
    maybe = nodes.Condition(((UNKNOWN,),))
    return join([end for shell in shells for end in _while(nodes.While(maybe, command.body), shell)])


def _counting(command: nodes.CountingFor, shell: Shell) -> list[Shell]:
    start, test, step, *_ = [*expand_text(command.header, shell).split(";"), UNKNOWN, UNKNOWN]
    start_, test_, step_ = (
        nodes.Condition(((nodes.Arithmetic((text.strip() or "1",)),),), "((") for text in (start, test, step)
    )
    [shell] = execute_each(start_, [shell])
    return _while(nodes.While(test_, command.body), shell, step_)


def _while(command: nodes.While, shell: Shell, step: nodes.Command | None = None) -> list[Shell]:
    shells, rounds, doubts = [shell], 0, 0
    ended: list[Shell] = []
    before: list[Shell] = []
    while shells and doubts <= DOUBTFUL_ROUNDS:
        position = shells[0].consumed
        if doubts == DOUBTFUL_ROUNDS or rounds > MOST_ROUNDS or (before and shell.is_weary()):
            shells, doubts = [_later_rounds(before, shells)], DOUBTFUL_ROUNDS + 1
        shells, left = split(execute_each(command.condition, shells, tested=True), not command.until)
        for each in left:
            each.status = each.status if each.leaving else None
        ended = join(ended + left)
        if [each.outlook() for each in shells] == [each.outlook() for each in before]:
            break
        before = [each.fork() for each in shells]
        shells, broken = _round(command.body, shells)
        shells, ended = execute_each(step, shells) if step else shells, join(ended + broken)
        if shells and shells[0].consumed == position:
            rounds, doubts = rounds + 1, doubts + bool(left or broken)
    return join(ended + shells)


def _later_rounds(before: list[Shell], after: list[Shell]) -> Shell:
    """A shell that stands for the start of any later round: what changes from one to the next is unknown."""
    shell = blur(before + after)
    if shell.stdin and shell.consumed and (lines := shell.stdin[shell.consumed :].splitlines()):
        shell.stdin, shell.consumed = Text.of(vague(lines) + "\n", shell.stdin), 0
    return shell


def _round(body: nodes.Command, shells: list[Shell]) -> tuple[list[Shell], list[Shell]]:
    """The ways that go round again, and those that leave the loop."""
    going: list[Shell] = []
    left: list[Shell] = []
    for shell in execute_each(body, shells):
        how, loops = shell.leaving or ("continue", 1)
        if loops:
            shell.leaving = (how, loops - 1) if loops > 1 else None
        (going if (how, loops) == ("continue", 1) else left).append(shell)
    return join(going), left


def _has_unknown_target(effect: Effect) -> bool:
    return UNKNOWN in (effect.program if isinstance(effect, Run) else effect.path)
