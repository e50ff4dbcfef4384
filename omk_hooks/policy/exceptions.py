"""What a person should be told about an exception that is valid, but does not do what it says."""

from collections.abc import Mapping
from datetime import date
from typing import Any


def shortfalls(exception: Mapping[str, Any]) -> dict[str, str]:
    """Each kind of shortfall, with words that can follow "the exception"."""
    found = {}
    if (last_day := exception.get("until")) and last_day < date.today().isoformat():
        found["expired"] = f"expired on {last_day}"
    if locked := exception.get("locked_out"):
        found["locked"] = f"has no effect on {', '.join(locked)}, which is locked"
    return found
