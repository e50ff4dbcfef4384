"""What a program takes in and gives out, as far as that is known."""

from __future__ import annotations

from omk_hooks.effects.model import UNKNOWN, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from omk_hooks.effects.model import Run
    from omk_hooks.effects.scope import Scope

STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0")


def operands_of(run: Run) -> tuple[str, ...]:
    return run.words[run.depth :]


def has(run: Run, *options: str) -> bool:
    return any(option in run.flags for option in options)


def value_of(run: Run, option: str, default: str = "") -> str:
    """The last value given to `option`."""
    return values[-1] if (values := run.flags.get(option)) else default


def is_consumed(scope: Scope) -> bool:
    """Whether the output goes to a program, a file or a substitution. If not, working it out would be wasted."""
    return scope.captured or bool(scope.piped_to)


def file_text(scope: Scope, word: str) -> str | None:
    """What a program would read from the file `word`, with the programs that wrote it as its sources."""
    if word in STANDARD_INPUT:
        return scope.stdin
    if word == "/dev/null":
        return ""
    path = scope.local(word)
    return scope.disk.text(path) if path else None


def input_text(scope: Scope, words: Sequence[str]) -> str:
    """The files `words` one after another, or standard input if there are none."""
    texts = [UNKNOWN if (text := file_text(scope, word)) is None else text for word in words or ["-"]]
    return Text.of("".join(texts), *texts)


def unknown_output(scope: Scope) -> str:
    """Text that we cannot tell, but for the program that makes it."""
    return Text.of(UNKNOWN, scope.stdin or "", source=scope.by)


def listing(names: Iterable[str], end: str = "\n") -> str:
    """Names that a program found, rather than the agent."""
    return Text.of("".join(name + end for name in names), swept=True)


def is_folder(scope: Scope, word: str) -> bool:
    path = scope.local(word)
    return path is not None and scope.disk.is_dir(path)


def exists(scope: Scope, word: str) -> bool:
    path = scope.local(word, follow=False)
    return path is not None and scope.disk.exists(path)
