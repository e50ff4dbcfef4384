"""The commands that make and remove checkouts, and configure git; and aliases."""

from __future__ import annotations

import os

from omk_hooks.effects.model import UNKNOWN
from omk_hooks.effects.programs.wrapped import run_code
from omk_hooks.project import is_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from omk_hooks.effects.programs.git.call import GitCall

HOOKS_PATH = "core.hookspath"
CONFIG_EDITS = ("--add", "--replace-all", "--unset", "--unset-all", "--remove-section", "--rename-section", "--edit")
CONFIG_READS = ("--get", "--get-all", "--get-regexp", "--get-urlmatch", "--get-color", "--get-colorbool", "--list")


def follow_alias(call: GitCall) -> str | None:
    """Git has no subcommand of this name, so it may be an alias. The command it stands for is a Run of its own."""
    name, *arguments = call.operands or [UNKNOWN]
    if UNKNOWN in name or not (alias := call.setting(f"alias.{name.lower()}")):
        return None
    if alias.startswith("!"):
        scope = call.scope.replace(cwd=call.checkout.root) if call.checkout else call.scope
        return run_code(scope, alias[1:] + ' "$@"', [name, *arguments])
    import shlex

    try:
        words = shlex.split(alias)
    except ValueError:  # git refuses it too
        return None
    return call.scope.run(["git", *_own_options(call), *words, *arguments])


def _own_options(call: GitCall) -> list[str]:
    """The options before the subcommand, but for `-C`, which the scope has already followed."""
    given = (option for option in call.arguments.options if option.values and option.spellings[0] != "-C")
    return [word for option in given for word in (option.spellings[0], option.values[0])]


def config(call: GitCall) -> None:
    call.ledger.settings |= (change := _configured(call))
    if file := _config_file(call):
        edits = change or call.has(*CONFIG_EDITS) or call.action not in ("", "get", "list")
        call.scope.touch("edit" if edits else "show", file)


def _configured(call: GitCall) -> dict[str, str]:
    """The setting that `git config` changes, with its new value."""
    if call.operands and _unsets(call):
        return {call.operands[0].lower(): ""}
    sets = len(call.operands) > 1 and not call.has(*CONFIG_READS) and call.action in ("", "set")
    return {call.operands[0].lower(): call.operands[1]} if sets else {}


def _unsets(call: GitCall) -> bool:
    return call.has("--unset", "--unset-all") or call.action == "unset"


def turns_hooks_off(call: GitCall) -> bool:
    """Pointing `core.hooksPath` at a folder of hooks is ordinary set-up, and so is unsetting what was never set."""
    folder = (_configured(call) if call.run.words[1] == "config" else call.settings).get(HOOKS_PATH)
    if folder is None:
        return False
    if _unsets(call):
        return call.repo is not None and HOOKS_PATH in call.repo.config
    path = call.scope.resolve(os.path.join(call.checkout.root if call.checkout else "", folder))
    is_setup = call.run.words[1] == "config" and not folder.startswith(("/", UNKNOWN))  # the hooks may come next
    return not folder or not (is_setup or call.scope.disk.names(path))


def _config_file(call: GitCall) -> str:
    """The file that the command names. A repository's own configuration is git's business."""
    env = call.scope.env
    if call.has("--global"):
        return env.get("GIT_CONFIG_GLOBAL") or f"{env.get('HOME', call.scope.world.project.home)}/.gitconfig"
    return "/etc/gitconfig" if call.has("--system") else call.value("--file")


def init(call: GitCall) -> None:
    folder = call.operands[0] if call.operands else "."
    root = call.scope.local(folder)
    if root and not call.scope.disk.exists(root):
        call.scope.touch("create", folder, folder=True)
    if root and UNKNOWN not in root and not call.scope.disk.exists(f"{root}/.git"):
        checkout = call.ledger.make(root)
        checkout.switch_to(call.value("--initial-branch"))
        checkout.defer(lambda: checkout.adopt([root]))


def clone(call: GitCall) -> None:
    if call.operands:
        name = call.operands[0].rstrip("/").removesuffix("/.git").replace(":", "/").rpartition("/")[2]
        name = name.removesuffix(".git") + (".git" if call.has("--bare", "--mirror") else "")
        _check_out_into(call, call.operands[1] if len(call.operands) > 1 else name)


def _check_out_into(call: GitCall, folder: str) -> None:
    """Git makes a checkout only in a folder that is absent or empty."""
    root = call.scope.local(folder)
    if not root or not call.scope.disk.names(root):
        call.scope.touch("create", folder, folder=True)
        if root:
            call.ledger.make(root)


def worktree(call: GitCall) -> None:
    if call.action == "add" and call.operands:
        _check_out_into(call, call.operands[0])
    elif call.action == "remove" and call.has("--force") and call.repo:  # unforced, git refuses if there is work
        from omk_hooks.effects.programs.git.removals import remove_work_in

        linked = [root for root in call.repo.worktrees() if os.path.isfile(f"{root}/.git")]
        for word in call.operands:
            for root in linked:
                if root == call.scope.resolve(word) or root.endswith(f"/{word}") or UNKNOWN in word:
                    remove_work_in(call, root)


def submodule(call: GitCall) -> None:
    if call.action == "foreach":
        for root in _submodules(call, everywhere=True):
            inner = call.scope.replace(cwd=root)
            run_code(inner, " ".join(call.operands))
    elif call.action == "deinit" and call.has("--force"):
        from omk_hooks.effects.programs.git.removals import remove_work_in

        for root in _submodules(call):
            remove_work_in(call, root)
    elif call.action == "update" and call.has("--force") and call.checkout:
        for root in _submodules(call):
            call.sweep("revert", [path for path in call.checkout.submodule_work() if is_inside(path, root)])


def _submodules(call: GitCall, everywhere: bool = False) -> list[str]:
    if not call.repo:
        return []
    roots = call.repo.submodules(recursive=call.has("--recursive"))
    return roots if everywhere else call.pathspec(call.operands).among(roots)
