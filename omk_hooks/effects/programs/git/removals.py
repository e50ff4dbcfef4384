"""The commands that delete or move files."""

from __future__ import annotations

from omk_hooks.effects.model import UNKNOWN, FileEffect
from omk_hooks.effects.programs.git.checkouts import UNTRACKED, is_tracked, is_unmerged
from omk_hooks.effects.programs.transfer import transfer
from omk_hooks.project import ancestors
from omk_hooks.state.git_history import unquoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.effects.programs.git.call import GitCall
    from omk_hooks.effects.programs.git.checkouts import Checkout

CLEAN_CHOICES = ("-d", "-x", "-X")


def clean(call: GitCall) -> None:
    forced = call.has("--force", "--interactive")
    if not forced and call.setting("clean.requireforce").lower() not in ("false", "no", "off", "0"):
        return None
    if not (checkout := call.checkout):
        return call.touch_unknown("remove")
    checkout.catch_up()
    disk, added = call.scope.disk, checkout.restaged
    above_added = {folder for path in added for folder in ancestors(path)}
    entries = (entry for entry in _cleaned(call, checkout) if entry not in disk.secured)
    doomed: list[str] = []
    for entry in entries:  # git's list knows nothing of what the call has added
        inside = (path for path in disk.walk(entry) if not disk.is_dir(path))
        doomed += (path for path in inside if path not in added) if entry in above_added else [entry]
    return call.sweep("remove", doomed)


def _cleaned(call: GitCall, checkout: Checkout) -> list[str]:
    """What `git clean` would delete. Its choice has many corners, so ask for its own dry run."""
    if not checkout.repo or not call.cwd:
        loose = [path for path, code in checkout.codes().items() if code == UNTRACKED or call.has("-x")]
        return call.pathspec(call.operands or ["."]).among(loose)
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
    files = sorted(path for path in pathspec.among(tracked) if is_tracked(codes.get(path, "  ")))
    if call.has("--cached"):
        codes |= {path: UNTRACKED if codes.get(path, " ")[0] == "A" else "D?" for path in files}
        checkout.reconsider_ignores()
    elif call.has("--force") or not any(_is_refused(codes.get(path, "  ")) for path in files):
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
    return bool(code.strip(" D")) and not is_unmerged(code)


def mv(call: GitCall) -> None:
    if len(call.operands) < 2:
        return
    *sources, destination = call.operands
    start = len(call.scope.effects)
    roles = [*(("move", source) for source in sources), ("destination", destination)]
    transfer(call.scope, roles, {"no_clobber": not call.has("--force")}, ())
    if checkout := call.checkout:
        from omk_hooks.effects.programs.git.staging import stage

        moved = [effect.path for effect in call.scope.effects[start:] if isinstance(effect, FileEffect)]
        checkout.defer(lambda: checkout.adopt(moved))
        checkout.defer(lambda: stage(checkout, call.pathspec(moved).among(checkout.codes()) if moved else ()))


def remove_work_in(call: GitCall, root: str) -> None:
    """Report the deletion of a whole worktree or submodule by what in it git could not give back."""
    inner = call.ledger.around(root)
    if inner and inner.root == root:
        call.sweep("remove", list(inner.codes()))
