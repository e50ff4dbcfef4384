"""Shell patterns as regular expressions."""

from __future__ import annotations

import re

CLASSES = {
    "alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "upper": "A-Z", "lower": "a-z", "space": r"\s",
    "blank": r" \t", "xdigit": "0-9a-fA-F", "punct": r"!-/:-@\[-`{-~", "print": " -~", "graph": "!-~", "word": r"\w",
}  # fmt: skip
TOKEN = r"(?s)\\.|[?*+@!]?\(|\*+(?!\()|\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^\]]){0,256}+\]|."
REPEATS = {"?(": ")?", "*(": ")*", "+(": ")+", "@(": ")", "(": ")"}


def translate(pattern: str, greedy: bool = True) -> str:
    """Takes `* ? [a-z]`, bash's `@(a|b)` family and zsh's `(a|b)`. A backslash makes the next character plain."""
    anything = ".*" if greedy else ".*?"
    tokens = re.findall(TOKEN, pattern)
    grouped = "|" in tokens or any(len(token) == 2 and token[0] != "\\" and token[1] == "(" for token in tokens)
    regex, closers, negations = "", [], []
    for token in tokens:
        if grouped and (token in REPEATS or token == "!("):
            regex += "(?:" if token in REPEATS else "(?!(?:"
            closers.append(REPEATS.get(token, ""))
        elif token == ")" and closers:
            regex += (closer := closers.pop()) or ")"
            negations += [] if closer else [len(regex)]
        elif token == "|" and closers:
            regex += token
        elif token.startswith("*"):
            regex += anything
        elif token.startswith("[") and len(token) > 1:
            regex += _bracket(token[1:-1])
        else:
            regex += "." if token == "?" else re.escape(token[-1])
    for position in reversed(negations):  # `!(a)b` is anything before `b`, unless that makes `ab`
        regex = f"{regex[:position]}{regex[position:] if len(negations) == 1 else ''}$){anything}{regex[position:]}"
    try:
        return re.compile(regex).pattern
    except re.error:  # an unclosed group or a backward range stands for itself
        return re.escape(plain(pattern))


def matches(pattern: str, text: str, ignore_case: bool = False) -> bool:
    return re.fullmatch(translate(pattern), text, re.DOTALL | (re.IGNORECASE if ignore_case else 0)) is not None


def plain(pattern: str) -> str:
    """The text of a pattern, without its backslashes."""
    return re.sub(r"(?s)\\(.)", r"\1", pattern) if "\\" in pattern else pattern


def _bracket(inside: str) -> str:
    negated = inside.startswith(("!", "^"))
    members = re.findall(r"(?s)\[:\w+:\]|\\.|.", inside[negated:])
    translated = (CLASSES.get(each[2:-2]) or (each if each == "-" else re.escape(each[-1])) for each in members)
    return f"[{'^' * negated}{re.sub('--+', '-', ''.join(translated))}]"
