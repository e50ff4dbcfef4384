"""What one decision may look at."""

from __future__ import annotations

from omk_hooks.light import cached_property
from omk_hooks.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from omk_hooks.project import Project
    from omk_hooks.state.git import Repositories


class World(Record):
    """The project and its surroundings. It caches what it learns, so it serves only while they stand still."""

    project: Project
    spec: Callable[[str], Mapping[str, Any] | None]  # the compiled spec of a program, by any of its names

    @cached_property
    def git(self) -> Repositories:
        from omk_hooks.state.git import Repositories

        return Repositories(self.project.env)
