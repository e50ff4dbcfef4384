"""Tells a look at the names in a `NAME=value` file, like `cut -d= -f1 .env`, from a look at the values."""

from __future__ import annotations

from omk_hooks.effects.model import UNKNOWN
from omk_hooks.effects.programs.files import touch_path
from omk_hooks.effects.programs.streams import file_text, lines_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from omk_hooks.effects.model import Run
    from omk_hooks.effects.scope import Scope


def show_filtered(run: Run, scope: Scope, files: Sequence[str], transform: Callable[[str], str | None]) -> None:
    """Report that `files` are printed through `transform`: only used, if that leaves none of their values."""
    speaks_of_names = any("=" in word or "A-Z" in word for word in run.argv)
    for word in files:
        if word != "-":
            text = file_text(scope, word) if speaks_of_names else None
            output = transform(text) if text and "=" in text else None
            touch_path(scope, "use" if text and output and _holds_no_value(text, output) else "show", word)


def _holds_no_value(text: str, output: str) -> bool:
    """Whether each line of `output` is a comment, or a name from `text` followed by nothing or by a mask."""
    values = {name.strip(): value for name, equals, value in (line.partition("=") for line in lines_of(text)) if equals}
    for line in lines_of(output):
        name, _, shown = line.partition("=")
        if not line.strip() or (line.startswith("#") and not shown):
            continue
        value = values.get(name.strip(), values.get(name.partition(":")[2].strip()))
        pieces = (shown[start : start + 4] for start in range(max(len(shown) - 3, 1)))
        if value is None or UNKNOWN in line or (shown and any(piece in value for piece in pieces)):
            return False
    return True
