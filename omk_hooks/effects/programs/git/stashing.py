"""`git stash`: what it puts away, and what is lost when an entry is dropped."""

from __future__ import annotations

from omk_hooks.effects.model import UNKNOWN
from omk_hooks.effects.programs.git.checkouts import is_staged, is_tracked, is_unmerged
from omk_hooks.record import Record
from omk_hooks.state.git_history import only_in_stash, stashes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from omk_hooks.effects.programs.git.call import GitCall
    from omk_hooks.effects.programs.git.checkouts import Checkout


class Stash(Record):
    commit: str = ""  # of an entry that exists today
    codes: Mapping[str, str] = {}  # the files of one that the call makes
    applied: bool = False


def stash(call: GitCall) -> None:
    if call.action in ("list", "show", "create", "store"):
        return
    if not (checkout := call.checkout):
        if call.action in ("drop", "clear") and call.scope.place == "here" and call.cwd is None:
            call.note(dropped=[UNKNOWN])
    elif call.action in ("drop", "clear"):
        drop(call, checkout, _chosen(call, checkout))
    elif call.action in ("pop", "apply", "branch"):
        checkout.defer(lambda: _apply(call, checkout))
        if checkout.stashes is not None:  # it may be an entry of the call's own, whose files are then at risk again
            checkout.catch_up()
    else:
        _push(call, checkout)


def entries(checkout: Checkout) -> list[Stash]:
    if checkout.stashes is None:
        checkout.stashes = [Stash(commit) for commit in stashes(checkout.repo)] if checkout.repo else []
        checkout.catch_up()
    return checkout.stashes


def drop(call: GitCall, checkout: Checkout, going: list[Stash]) -> None:
    """Note the files whose only copy is in the entries `going`."""
    lost: set[str] = set()
    for entry in (entry for entry in going if not entry.applied):
        lost.update(only_in_stash(checkout.repo, entry.commit) if entry.commit and checkout.repo else entry.codes)
    call.note(dropped=sorted(lost))
    _forget(checkout, going)


def _chosen(call: GitCall, checkout: Checkout) -> list[Stash]:
    """The entry that the command names, or all that it may mean."""
    names = call.operands[1:] if call.action == "branch" else call.operands
    number = names[0].removeprefix("refs/").removeprefix("stash@{").removesuffix("}") if names else "0"
    if call.action == "clear" or not number.isdecimal() or len(number) > 9:
        return list(entries(checkout))
    return entries(checkout)[int(number) : int(number) + 1]


def _push(call: GitCall, checkout: Checkout) -> None:
    codes = checkout.codes()
    if call.has("--patch") or any(map(is_unmerged, codes.values())):  # git refuses to stash a conflict
        return
    loose = "?!" if call.has("--all") else "?" if call.has("--include-untracked") else ""
    if call.has("--staged"):
        candidates = [path for path, code in codes.items() if is_staged(code) and code[1] == " "]
    else:
        candidates = [path for path, code in codes.items() if is_tracked(code) or code[1] in loose]
    if files := call.pathspec(() if call.action == "save" else call.operands).among(candidates):
        entries(checkout).insert(0, Stash(codes={path: codes[path] for path in files}))
        checkout.settle(files)
        call.scope.disk.secure(files)


def _apply(call: GitCall, checkout: Checkout) -> None:
    chosen = _chosen(call, checkout)[:1]
    for entry in chosen:
        entry.applied = True
        if entry.codes:
            checkout.codes().update(entry.codes)
    if call.action != "apply":
        _forget(checkout, chosen)
        call.scope.disk.secured -= {path for entry in chosen for path in entry.codes}


def _forget(checkout: Checkout, going: list[Stash]) -> None:
    gone = set(map(id, going))
    checkout.stashes = [entry for entry in entries(checkout) if id(entry) not in gone]
