"""Where a here-document ends."""

from __future__ import annotations

from omk_hooks.shell.scanner import CONTINUATION


def read_body(text: str, start: int, delimiter: str, tabs: bool, joins: bool, enclosed: bool) -> tuple[str, int]:
    """The body that begins at `start`, and the position after its delimiter.

    `tabs`: leading tabs are dropped (`<<-`). `joins`: a backslash continues a line (an unquoted delimiter).
    `enclosed`: inside `$( )`, where a `)` may follow the delimiter.
    """
    end, after = _find_end(text, start, delimiter, "\t" if tabs else "", joins, enclosed)
    body = text[start:end]
    return "\n".join(line.lstrip("\t") for line in body.split("\n")) if tabs else body, after


def _find_end(text: str, position: int, delimiter: str, indent: str, joins: bool, enclosed: bool) -> tuple[int, int]:
    mention = -1
    while position < len(text):
        # Only a line that mentions the delimiter, or is continued, can end the body: jump to the next such line.
        if mention < position and (mention := text.find(delimiter, position)) < 0:
            mention = len(text)
        continued = text.find(CONTINUATION, position, mention) if joins else -1
        start = max(position, text.rfind("\n", position, continued if continued >= 0 else mention) + 1)
        line, position = _line(text, start, joins)
        line = line.lstrip(indent)
        if line == delimiter:
            return start, position
        if enclosed and line.startswith(delimiter) and line[len(delimiter) :].lstrip().startswith(")"):
            return start, text.index(")", start)
    return len(text), len(text)  # bash warns, and takes the rest


def _line(text: str, start: int, joins: bool) -> tuple[str, int]:
    pieces: list[str] = []
    while (end := text.find("\n", start)) >= 0:
        piece, start = text[start:end], end + 1
        if not joins or (len(piece) - len(piece.rstrip("\\"))) % 2 == 0:
            return "".join([*pieces, piece]), start
        pieces.append(piece[:-1])
    return "".join([*pieces, text[start:]]), len(text)
