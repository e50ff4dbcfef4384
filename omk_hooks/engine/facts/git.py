"""Facts about repositories, and about what a git command would do to one."""

from __future__ import annotations

from omk_hooks.decision import Refusal
from omk_hooks.effects.model import UNKNOWN, FileEffect
from omk_hooks.engine.templates import Shown
from omk_hooks.engine.vocabulary import fact
from omk_hooks.record import Record
from omk_hooks.state.git_codes import IGNORED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from omk_hooks.effects.programs.git import pushing, staging
    from omk_hooks.engine.scene import Scene
    from omk_hooks.state.git import Repository
    from omk_hooks.state.git_history import Change


class Commit(Record):
    _scene: Scene
    _made: staging.Commit

    @property
    def message(self) -> str:
        """Empty when it would come from an editor or another commit."""
        return self._made.message

    @property
    def known(self) -> bool:
        """Whether there is a message, and all of it can be worked out."""
        return bool(self.message) and UNKNOWN not in self.message

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def body(self) -> list[str]:
        """The lines after the subject that are not blank."""
        return [line for line in self.message.splitlines()[1:] if line.strip()]

    @property
    def files(self) -> list[str]:
        return _shown(self._scene, sorted(self._made.codes))

    @property
    def lines(self) -> int:
        """Added and removed."""
        return sum(change.added.count("\n") + change.removed.count("\n") for change in self._made.changes)

    @property
    def added(self) -> str:
        return "".join(change.added for change in self._made.changes)


class Push(Record):
    _scene: Scene
    _made: pushing.Push
    remote: str
    branches: list[str]  # that it updates, as the remote names them
    forced: list[str]  # overwritten without a lease
    deleted: list[str]
    prunes: bool  # the remote loses the branches that this clone lacks

    @property
    def new_files(self) -> list[str]:
        """The files that the commits it sends create."""
        created = {change.path for changes in self._made.sent for change in changes if change.is_new}
        return _shown(self._scene, sorted(created))


@fact
def branch(scene: Scene) -> str:
    """The current branch where the effect happens; empty if there is none."""
    if call := _detail(scene, "git"):
        return call.branch  # type: ignore[no-any-return]
    return repository.branch if (repository := _repository(scene)) else ""


@fact
def changed(scene: Scene) -> list[str]:
    """The files there that are edited, staged, deleted or untracked."""
    try:
        codes = repository.codes() if (repository := _repository(scene)) else {}
    except Refusal:
        if scene.event.name == "preToolUse":
            raise
        return []  # the rest of a briefing is still worth giving
    return _shown(scene, (path for path, code in codes.items() if code != IGNORED))


@fact
def on_ref(scene: Scene, ref: str) -> bool:
    """Whether the file in view is in this commit. A branch that was never checked out is looked up on `origin`."""
    if not scene.file or not (repository := _repository(scene)):
        return False
    return repository.on_ref(ref if repository.tree(ref) or ref == "HEAD" else f"origin/{ref}", scene.file.path)


@fact
def committable(scene: Scene) -> bool:
    """Whether the file in view lies in a repository that does not ignore it."""
    if not scene.file or not (repository := _repository(scene)):
        return False
    return repository.attempt("check-ignore", "--quiet", "--", f"./{repository.relative(scene.file.path)}") is None


@fact
def commit(scene: Scene) -> Commit | None:
    """What `git commit` would record: its message, known, subject, body, files, lines and added."""
    return Commit(scene, made) if (made := _detail(scene, "commit")) else None


@fact
def push(scene: Scene) -> Push | None:
    """What `git push` would do: its remote, branches, forced, deleted, prunes and new_files."""
    made = _detail(scene, "push")
    return Push(scene, made, made.remote, made.branches, made.forced, made.deleted, made.prunes) if made else None


@fact
def discarded(scene: Scene) -> list[str]:
    """The files whose work is lost by all that the program in view does."""
    caused = (effect for effect in scene.effects if isinstance(effect, FileEffect) and effect.by is scene.run)
    return _shown(scene, dict.fromkeys(path for file in caused for path in scene.losses.lost(file)))


@fact
def dropped(scene: Scene) -> list[str]:
    """The files whose stashed changes the command loses: by dropping the entry, or by undoing what was popped."""
    return _shown(scene, _detail(scene, "dropped") or ())


@fact
def stashed(scene: Scene) -> list[str]:
    """The files that `git stash` puts away."""
    return _shown(scene, _detail(scene, "stashed") or ())


@fact
def unmerged(scene: Scene) -> list[str]:
    """The branches that the command deletes though nothing else has their commits."""
    return _detail(scene, "unmerged") or []


@fact
def hooks_path_off(scene: Scene) -> bool:
    """Whether the git command points `core.hooksPath` away from the repository's hooks, to a place with none."""
    from omk_hooks.effects.programs.git.settings import turns_hooks_off

    return (call := _detail(scene, "git")) is not None and turns_hooks_off(call)


def recorded_commits(scene: Scene) -> list[list[Change]]:
    """The changes of the commit in view, or of each commit that the push in view would send."""
    if made := _detail(scene, "commit"):
        return [made.changes]
    return pushed.sent if (pushed := _detail(scene, "push")) else []


def _detail(scene: Scene, name: str) -> Any:
    return scene.run.details.get(name) if scene.run else None


def _repository(scene: Scene) -> Repository | None:
    if scene.effect and scene.effect.place != "here":
        return None
    place = scene.file.path if scene.file else scene.run.cwd if scene.run else scene.project.root
    return scene.world.git.at(place)


def _shown(scene: Scene, paths: Iterable[str]) -> list[str]:
    return [Shown.of(path, scene.project) for path in paths]
