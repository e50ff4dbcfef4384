"""The commands that delete or move files."""

from __future__ import annotations

import os

from omk_hooks.effects.model import UNKNOWN, FileEffect
from omk_hooks.effects.programs.git.ignores import spec_of
from omk_hooks.effects.programs.git.staging import stage
from omk_hooks.effects.programs.streams import input_text
from omk_hooks.effects.programs.transfer import transfer
from omk_hooks.project import ancestors
from omk_hooks.state.git import is_false, is_true
from omk_hooks.state.git_codes import (
    CLEAN,
    HIDDEN,
    UNTRACKED,
    is_ignored,
    is_new,
    is_tracked,
    is_unmerged,
    is_untracked,
)
from omk_hooks.state.git_history import unquoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from omk_hooks.effects.programs.git.call import GitCall
    from omk_hooks.effects.programs.git.checkouts import Checkout

CLEAN_CHOICES = ("-d", "-x", "-X")


def clean(call: GitCall) -> None:
    """Its choice has many corners, so git's own dry run judges each file that the call has not changed so far."""
    if not call.has("--force", "--interactive") and not is_false(call.setting("clean.requireforce")):
        return None
    if not (checkout := call.checkout):
        return call.touch_unknown("remove")
    codes, today = checkout.codes(), checkout.codes_today
    changed = {path for path in codes.keys() | today.keys() if codes.get(path) != today.get(path)}
    taken = [path for path in sorted(changed & codes.keys()) if _cleans(call, checkout, path, codes[path])]
    chosen = call.pathspec(call.operands or ["."]).among(taken)
    return call.sweep("remove", [*_without(call, _dry_run(call, checkout), changed), *chosen])


def _cleans(call: GitCall, checkout: Checkout, path: str, code: str) -> bool:
    if not (call.has("-x", "-X") if is_ignored(code) else is_untracked(code) and not call.has("-X")):
        return False
    if call.has("--exclude") and spec_of(call.values("--exclude")).match_file(os.path.relpath(path, checkout.root)):
        return False
    folder = os.path.dirname(path)
    is_in_reach = folder == checkout.root or (checkout.repo is not None and checkout.repo.tracks(folder))
    return is_in_reach or call.has("-d") or bool(call.operands)


def _without(call: GitCall, entries: list[str], changed: set[str]) -> Iterator[str]:
    """`entries`, with each folder that holds one of the `changed` paths given as its other files."""
    disk, above = call.scope.disk, {folder for path in changed for folder in ancestors(os.path.dirname(path))}
    for entry in entries:
        paths = (path for path in disk.walk(entry) if not disk.is_dir(path)) if entry in above else [entry]
        yield from (path for path in paths if changed.isdisjoint(ancestors(path)))


def _dry_run(call: GitCall, checkout: Checkout) -> list[str]:
    if not checkout.repo or not call.cwd:
        return []
    options = [option for option in CLEAN_CHOICES if call.has(option)]
    options += ["--force" for option in call.arguments.options if "--force" in option.spellings]
    options += [f"--exclude={glob}" for glob in call.values("--exclude") if UNKNOWN not in glob]
    words = [word.replace(UNKNOWN, "*") for word in call.operands]
    report = checkout.repo.attempt("-C", call.cwd, "clean", "--dry-run", *options, "--", *words) or ""
    names = (line.partition("Would remove ")[2] for line in report.split("\n") if line.startswith("Would remove "))
    return [call.scope.disk.resolve(f"{call.cwd}/{unquoted(name)}", follow=False) for name in names]


def rm(call: GitCall) -> None:
    if not (checkout := call.checkout):
        return call.touch_unknown("remove") if call.has("--force") and not call.has("--cached") else None
    if not call.operands and not call.has("--pathspec-from-file"):
        return None
    codes, pathspec = checkout.codes(), call.pathspec(call.operands)
    tracked = {*(checkout.repo.files() if checkout.repo else ()), *checkout.restaged}
    files = sorted(path for path in pathspec.among(tracked) if is_tracked(codes.get(path, CLEAN)))
    if call.has("--cached"):
        codes |= {path: UNTRACKED if is_new(codes.get(path, CLEAN)) else "D?" for path in files}
        checkout.reconsider_ignores()
    elif call.has("--force") or not any(_is_refused(codes.get(path, CLEAN)) for path in files):
        submodules = set(checkout.repo.submodules()).intersection(files) if checkout.repo else set()
        for root in submodules:
            remove_work_in(call, root)
        for path in pathspec.named.intersection(files) - submodules:
            call.touch("remove", path)
        call.sweep("remove", [path for path in files if path not in submodules and path not in pathspec.named])
        codes |= dict.fromkeys(files, "D ")
        checkout.written.update(files)
        checkout.restaged.update(files)
    return None


def _is_refused(code: str) -> bool:
    """Without `--force`, one file with uncommitted work makes `git rm` do nothing."""
    return bool(code.strip(" D" + HIDDEN)) and not is_unmerged(code)


def mv(call: GitCall) -> None:
    if len(call.operands) < 2:
        return
    *sources, destination = call.operands
    start = len(call.scope.effects)
    roles = [*(("move", source) for source in sources), ("destination", destination)]
    transfer(call.scope, roles, {"no_clobber": not call.has("--force")}, ())
    if checkout := call.checkout:
        moved = [effect.path for effect in call.scope.effects[start:] if isinstance(effect, FileEffect)]
        checkout.defer(lambda: checkout.adopt(moved))
        checkout.defer(lambda: stage(checkout, call.pathspec(moved).among(checkout.codes()) if moved else ()))


def sparse_checkout(call: GitCall) -> None:
    """The unchanged files that the patterns leave out are taken off the disk."""
    starts = call.action == "init" and not is_true(call.setting("core.sparsecheckout"))
    if not (starts or call.action == "set") or not (checkout := call.checkout) or not (repo := checkout.repo):
        return
    words = input_text(call.scope, ()).splitlines() if call.has("--stdin") else call.operands
    is_cone = not call.has("--no-cone") and (
        call.has("--cone") or not is_false(call.setting("core.sparsecheckoutcone"))
    )
    if is_cone or not words:
        folders = {os.path.normpath(f"{call.cwd}/{word}") for word in words}
        above = {checkout.root, *(each for folder in folders for each in ancestors(folder))}
        out = [
            path for path in repo.files() if os.path.dirname(path) not in above and folders.isdisjoint(ancestors(path))
        ]
    else:
        spec = spec_of(words)
        out = [path for path in repo.files() if not spec.match_file(repo.relative(path))]
    codes = checkout.codes()
    call.sweep("remove", [path for path in out if path not in codes and os.path.isfile(path)])


def remove_work_in(call: GitCall, root: str) -> None:
    """Report the deletion of a whole worktree or submodule by what in it git could not give back."""
    inner = call.ledger.around(root)
    if inner and inner.root == root:
        call.sweep("remove", list(inner.codes()))
