"""Facts about tokens. They name a token's kind and place, and never hold the token itself."""

from __future__ import annotations

from omk_hooks.effects.model import FileEffect, Run
from omk_hooks.engine.vocabulary import fact
from omk_hooks.tokens import find_tokens, formats_in, holds_secrets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from omk_hooks.engine.scene import Scene


@fact
def holds_secret(scene: Scene) -> bool:
    """Whether the file in view has a token, a URL with a password, or a setting named like a secret."""
    if not scene.file or not scene.file.holds or scene.value("is_folder"):
        return False
    text = scene.value("before.text")
    return text is None or holds_secrets(text, scene.policy.tokens)


@fact
def beside_original(scene: Scene) -> bool:
    """Whether the file in view is copied or moved within its own folder."""
    file = scene.file
    return file is not None and file.destination.rpartition("/")[0] == file.path.rpartition("/")[0]


@fact
def added_tokens(scene: Scene) -> list[str]:
    """The kinds of token that a write adds. One that the file has, or that comes from another file, is not added."""
    if not scene.file or scene.file.origin:
        return []
    found = _tokens_in(scene, scene.value("added.text"))
    return _kinds(found, but=_in_files_touched(scene)) if found else []


@fact
def typed_tokens(scene: Scene) -> list[str]:
    """The kinds of token spelled out in the command, apart from those that it searches for, removes or saves."""
    if not (found := _tokens_in(scene, scene.event.command)):
        return []
    from omk_hooks.engine.exposure import is_listed

    excused, used = set(_in_files_touched(scene)), set[str]()
    for effect in scene.effects:
        if isinstance(effect, Run):
            given = _tokens_in(scene, " ".join((*effect.argv, *effect.env.values(), effect.stdin or "")))
            if is_listed(scene, "searching_programs", effect):
                excused.update(given)
            elif not is_listed(scene, "editing_programs", effect):
                used.update(given)
        elif effect.place == "here" and not effect.path.startswith("/dev/"):  # `added_tokens` judges these
            excused.update(_tokens_in(scene, scene.at(effect, {}).value("added.text")))
    return _kinds(found, but=excused - used)


@fact
def committed_tokens(scene: Scene) -> list[str]:
    """The tokens that the commit or the push in view would add, each as "GitHub token in src/app.py"."""
    from omk_hooks.engine.facts.git import recorded_commits

    found: list[str] = []
    for changes in recorded_commits(scene):
        if _tokens_in(scene, "".join(change.added for change in changes)):  # one search is quicker than one a file
            moved = _tokens_in(scene, "".join(change.removed for change in changes))
            for change in changes:
                kinds = _kinds(_tokens_in(scene, change.added), but=moved)
                found += (f"{kind} in {scene.project.show(change.path)}" for kind in kinds)
    return list(dict.fromkeys(found))


@fact
def exposed(scene: Scene) -> bool:
    """Whether what is read from the file in view, or else what the program prints, reaches the agent, a program that
    sends it away, or an ordinary file."""
    from omk_hooks.engine.exposure import is_exposed

    return is_exposed(scene)


@fact
def printed_secrets(scene: Scene) -> list[str]:
    """The variables whose secret values the program in view would pass on in that way."""
    run = scene.run
    if not run or (run.output and run.output in (scene.event.command or "")):
        return []
    from omk_hooks.engine.exposure import exposed_variables

    return exposed_variables(scene, run)


@fact
def traced_secrets(scene: Scene) -> list[str]:
    """The variables whose secret values the shell would echo, if the program in view is `set -x` or `bash -x`."""
    from omk_hooks.engine.exposure import traced_variables

    return traced_variables(scene, scene.run) if scene.run else []


def _tokens_in(scene: Scene, text: str | None) -> dict[str, str]:
    """Each token, with its kind."""
    if not text:
        return {}
    command = scene.event.command or ""
    whole = command if text in command else text  # a long heredoc is not searched for every keyword twice
    every_format = scene.once("token formats", lambda: scene.policy.tokens)
    formats = scene.once(("formats in", whole), lambda: list(formats_in(whole, every_format)))
    return {text[start:end].strip(): kind for kind, start, end in find_tokens(text, formats)}


def _in_files_touched(scene: Scene) -> set[str]:
    def find() -> set[str]:
        files = (effect for effect in scene.effects if isinstance(effect, FileEffect) and not effect.recursive)
        return {token for file in files for token in _tokens_in(scene, scene.at(file, {}).value("before.text"))}

    return scene.once("tokens in files touched", find)


def _kinds(tokens: dict[str, str], but: Container[str]) -> list[str]:
    return list(dict.fromkeys(kind for token, kind in tokens.items() if token not in but))
