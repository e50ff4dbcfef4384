"""The result of one check."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    level: Literal["fail", "warn", "note", "ok"]  # only a failure fails the check-up
    check: str
    where: str
    message: str
    cure: str = ""
