"""The place that an installation lives in: one project, or the user's Kiro folder."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from click import ClickException

from omk_hooks.install import jsontext
from omk_hooks.project import Project

# Files are named from the Kiro folder.
MANIFEST = "omk/manifest.json"
POLICY = "omk/policy.yaml"
LOCAL_POLICY = "omk/policy.local.yaml"
GIT_IGNORE = "omk/.gitignore"
HOOK_FILE = "hooks/omk-hooks.json"
CLAUDE_SETTINGS = "../.claude/settings.json"


class InstallError(ClickException):
    """The work cannot go on. The text gives the cause and the cure."""


@dataclass(frozen=True)
class Site:
    project: Project
    scope: Literal["project", "global"]

    @property
    def kiro(self) -> Path:
        return Path(self.project.kiro_home if self.scope == "global" else f"{self.project.root}/.kiro")

    @property
    def init(self) -> str:
        """The command that installs here."""
        return "omk-hooks init --global" if self.scope == "global" else "omk-hooks init"

    def path(self, name: str) -> Path:
        if name == CLAUDE_SETTINGS and self.scope == "global":
            return Path(self.project.env.get("CLAUDE_CONFIG_DIR") or f"{self.project.home}/.claude", "settings.json")
        return Path(os.path.normpath(self.kiro / name))

    def show(self, name: str) -> str:
        return self.project.show(str(self.path(name)))

    def listed(self, pattern: str) -> list[str]:
        """The names of the files that match a glob. A link to another of them is left out."""
        paths = [path for path in self.kiro.glob(pattern) if not path.name.startswith(".") and not path.is_dir()]
        files = {os.path.realpath(path): path for path in sorted(paths, key=lambda path: (not path.is_symlink(), path))}
        return sorted(str(path.relative_to(self.kiro)) for path in files.values())

    def owns(self, name: str) -> bool:
        """False for a link to a file that other projects may share: hooks that name this one would break them."""
        real = Path(os.path.realpath(self.path(name)))
        return self.scope == "global" or real.is_relative_to(self.project.root) or self.kiro.resolve() in real.parents


def read_settings(path: Path) -> dict[str, Any]:
    """A host's settings; none, as for the host, if the file is missing or damaged."""
    try:
        return jsontext.parse(path.read_text("utf-8"))
    except (OSError, ValueError):
        return {}


def site_for(project: Project, everywhere: bool) -> Site:
    """Where `init` and `uninstall` work. A folder with a `.kiro` is a Kiro workspace, even inside a repository."""
    if everywhere:
        return Site(project, "global")
    if project.cwd != project.home and Path(project.cwd, ".kiro").is_dir():
        project = Project(os.path.realpath(project.cwd), project.cwd, project.env)
    site = Site(project, "project")
    if project.root == project.home or site.kiro.resolve() == Path(project.kiro_home).resolve():
        raise InstallError("This is your home folder. Change to a project, or pass --global to mean every project.")
    return site
