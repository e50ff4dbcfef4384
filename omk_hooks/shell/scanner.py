"""A position in a script, and ways to move it that never visit plain text one character at a time."""

from __future__ import annotations

from omk_hooks import limits
from omk_hooks.decision import Refusal

METACHARACTERS = " \t\n;&|<>()"
CONTINUATION = "\\\n"
MARK = b"\xff"


class ParseError(Exception):
    def __init__(self, problem: str, line: int, column: int) -> None:
        super().__init__(f"{problem} at line {line}, column {column}")


def too_deep() -> Refusal:
    cause = f"the command nests more than {limits.NESTING} levels deep"
    return Refusal("omk.limit", cause, "Split it into simpler commands.")


def too_many_commands() -> Refusal:
    cause = f"the script has more than {limits.COMMANDS:,} commands, too many to check"
    return Refusal("omk.limit", cause, "Split it into several calls.")


class Scanner:
    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.position = 0
        self.depth = depth
        self._bytes = text.encode("ascii", "replace")  # one byte for each character
        self._marked: dict[str, bytes] = {}

    def peek(self, count: int = 1) -> str:
        """The next characters, as the shell sees them once continued lines are joined."""
        ahead = self.text[self.position : self.position + count]
        return self._joined(count)[0] if "\\" in ahead else ahead

    def take(self, count: int = 1) -> str:
        taken, end = self.text[self.position : self.position + count], self.position + count
        if "\\" in taken:
            taken, end = self._joined(count)
        self.position = min(end, len(self.text))
        return taken

    def accept(self, *tokens: str) -> str:
        """Take the first of `tokens` that comes next, if any does. None is longer than three characters."""
        ahead = self.peek(3)
        if not ahead.startswith(tokens):
            return ""
        return self.take(len(next(token for token in tokens if ahead.startswith(token))))

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.unexpected(token)

    def take_until(self, stops: str) -> str:
        """Take the raw text up to the first of the characters in `stops`, or to the end."""
        if (marked := self._marked.get(stops)) is None:
            marked = self._marked[stops] = self._bytes.translate(bytes.maketrans(stops.encode(), MARK * len(stops)))
        start, end = self.position, marked.find(MARK, self.position)
        self.position = end if end >= 0 else len(self.text)
        return self.text[start : self.position]

    def take_while(self, characters: str) -> str:
        """`characters` has no backslash."""
        start = self.position
        while True:
            ahead = self.text[self.position : self.position + 32]
            self.position += (count := len(ahead) - len(ahead.lstrip(characters)))
            if self.text.startswith(CONTINUATION, self.position):
                self.position += len(CONTINUATION)
            elif count < 32:
                return self.text[start : self.position].replace(CONTINUATION, "")

    def skip_blanks(self) -> None:
        """Move to the next token or newline, past any comment."""
        text = self.text
        while text.startswith((" ", "\t", CONTINUATION), self.position):
            self.position += 2 if text[self.position] == "\\" else 1
        if text.startswith("#", self.position):
            self.take_until("\n")

    def descend(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING + 1:  # the script itself is the first level
            raise too_deep()

    def unexpected(self, wanted: str = "") -> ParseError:
        ahead = self.peek(20)
        found = f"`{ahead.split()[0]}`" if ahead[:1].strip() else "the end of the line" if ahead else "the end"
        return self.error(f"expected `{wanted}` but found {found}" if wanted else f"did not expect {found}")

    def error(self, problem: str, position: int | None = None) -> ParseError:
        at = self.position if position is None else position
        return ParseError(problem, self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at))

    def _joined(self, count: int) -> tuple[str, int]:
        characters, end = "", self.position
        while len(characters) < count and end < len(self.text):
            if self.text.startswith(CONTINUATION, end) and not characters.endswith("\\"):
                end += 2
            else:
                characters += self.text[end]
                end += 1
        return characters, end
