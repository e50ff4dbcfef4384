"""What a piece of text is about, in English or in Chinese, which has no spaces to split on."""

from __future__ import annotations

import re

from omk_hooks.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

MOST_KEYWORDS = 6
HAN = "\u3400-\u9fff"
WORD = rf"[{HAN}]+|[^\W{HAN}]+(?:[.-][^\W{HAN}]+)*"
NO_SUBJECT = "general"


class Vocabulary(Record):
    """An entry of either list may hold several words."""

    stop_words: Sequence[str] = ()
    common_words: Sequence[str] = ()

    def keywords(self, text: str) -> list[str]:
        """The most telling words of `text`."""
        stop_words = _words(self.stop_words)
        text = text.lower()
        for chinese in sorted((word for word in stop_words if not word.isascii()), key=lambda word: (-len(word), word)):
            text = text.replace(chinese, " ")
        words = dict.fromkeys(word for word in re.findall(WORD, text) if len(word) > 1 and not word.isdigit())
        telling = [word for word in words if not {word, _singular(word)} & stop_words]
        common = _words(self.common_words)
        return sorted(telling, key=lambda word: _singular(word) in common)[:MOST_KEYWORDS] or [NO_SUBJECT]

    def are_alike(self, ours: Sequence[str], theirs: Sequence[str]) -> bool:
        """Whether two lists of keywords have one subject."""
        shared = shared_keywords(ours, theirs)
        is_everything = len(shared) == min(len(ours), len(theirs)) == 1
        return len(shared) > 1 or is_everything or bool({*map(_singular, shared)} - _words(self.common_words))


def shared_keywords(ours: Iterable[str], theirs: Sequence[str]) -> list[str]:
    shared = (_overlap(our, their) for our in ours if our != NO_SUBJECT for their in theirs)
    return list(dict.fromkeys(filter(None, shared)))


def mentions(text: str, keyword: str) -> bool:
    """Whether `keyword` occurs as a word of its own: `pip` is in "用pip装" and not in "pipeline"."""
    before = "(?<![a-z0-9])" if keyword[0].isascii() else ""
    after = "(?:e?s)?(?![a-z])" if keyword[-1].isascii() else ""
    return bool(re.search(before + re.escape(_singular(keyword.lower())) + after, text, re.IGNORECASE))


def _overlap(ours: str, theirs: str) -> str:
    """The word itself if they are the same. Chinese phrases share their longest common run of two or more."""
    if _singular(ours) == _singular(theirs):
        return ours
    if ours.isascii() or theirs.isascii() or not re.match(f"[{HAN}]", ours):
        return ""
    from difflib import SequenceMatcher

    run = SequenceMatcher(a=ours, b=theirs).find_longest_match()
    return ours[run.a : run.a + run.size] if run.size > 1 else ""


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def _words(entries: Sequence[str]) -> set[str]:
    return set(" ".join(entries).lower().split())
