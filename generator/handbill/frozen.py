"""Frozen dataclasses that are quick to declare.

`dataclass(frozen=True)` compiles six methods for each class whenever the program starts, which for a journey takes
as long as importing numpy. These classes share theirs.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


def _maker(cls: Any) -> Callable[..., None]:
    names = dict.fromkeys(field.name for field in fields(cls))
    defaults = {field.name: field.default for field in fields(cls) if field.default is not MISSING}

    def make(self: Any, /, *values: object, **named: object) -> None:
        if len(values) == len(names) and not named:
            self.__dict__.update(zip(names, values, strict=True))
            return
        given = dict(zip(names, values, strict=False), **named)
        self.__dict__.update(defaults, **given)
        if len(given) != len(values) + len(named) or self.__dict__.keys() != names.keys():
            raise TypeError(f"{cls.__qualname__} takes each of these once: {', '.join(names)}")

    return make


def _values(self: Any) -> tuple[object, ...]:
    return tuple([getattr(self, name) for name in self.__dataclass_fields__])


def _refuse(self: Any, name: str, *value: object) -> None:
    raise FrozenInstanceError(f"cannot change field {name!r}")


def _equals(self: Any, other: object) -> Any:
    return _values(self) == _values(other) if type(other) is type(self) else NotImplemented


def _shown(self: Any) -> str:
    values = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__dataclass_fields__)
    return f"{type(self).__qualname__}({values})"


_SHARED = {
    "__setattr__": _refuse,
    "__delattr__": _refuse,
    "__eq__": _equals,
    "__hash__": lambda self: hash(_values(self)),
    "__repr__": _shown,
}


@dataclass_transform(frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    """As `dataclass(frozen=True)`, for fields with plain defaults or none."""
    if hasattr(cls, "__post_init__"):
        raise TypeError(f"{cls.__qualname__} has a __post_init__, so it needs dataclass(frozen=True)")
    cls.__doc__ = cls.__doc__ or cls.__name__  # else `dataclass` takes time to write one
    dataclass(init=False, repr=False, eq=False)(cls)
    for name, method in {**_SHARED, "__init__": _maker(cls)}.items():
        setattr(cls, name, method)
    return cls
