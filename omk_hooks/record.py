"""Dataclass-style records for the per-call path, where importing `dataclasses` would cost more than deciding."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self, dataclass_transform
else:

    def dataclass_transform():
        return lambda cls: cls


@dataclass_transform()
class Record:
    """Annotated attributes are the constructor's arguments. Defaults are shared, so never mutate one."""

    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls.__match_args__ = tuple(dict.fromkeys((*cls.__match_args__, *cls.__annotations__)))  # type: ignore[misc]

    def __init__(self, *values: Any, **named: Any) -> None:
        if values:
            named.update(zip(self.__match_args__, values, strict=False))
        self.__dict__ = named

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__match_args__}

    def replace(self, **changes: Any) -> Self:
        given = self.__dict__
        return type(self)(**{name: given[name] for name in self.__match_args__ if name in given} | changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and type(other) is type(self) and other.fields() == self.fields()

    def __repr__(self) -> str:
        given = (f"{name}={self.__dict__[name]!r}" for name in self.__match_args__ if name in self.__dict__)
        return f"{type(self).__name__}({', '.join(given)})"
