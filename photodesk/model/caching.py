"""These functions check and drop the values that `functools.cached_property` has kept.

A property is given as `Class.name`, so that a misspelt or renamed one is a type error.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

Owner = TypeVar("Owner")


def is_cached(owner: Owner, value: Callable[[Owner], object]) -> bool:
    """Return whether the property has a value yet. It is typed as a function because mypy sees it as one."""
    return _name(value) in vars(owner)


def clear_cached(owner: Owner, *values: Callable[[Owner], object]) -> None:
    """Drop these cached properties of an object or, if none is named, all that its class defines."""
    defined = (each for each in vars(type(owner)).values() if isinstance(each, cached_property))
    for value in values or defined:
        vars(owner).pop(_name(value), None)


def _name(value: Any) -> str:
    return str(value.attrname)
