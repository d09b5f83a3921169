"""This module turns nested named tuples and dataclasses of arrays into arrays by name, and back."""

from dataclasses import is_dataclass
from typing import Any, TypeVar, get_type_hints

import numpy as np

from photodesk.model.arrays import Arrays

T = TypeVar("T")


def flattened(value: object) -> Arrays:
    arrays: Arrays = {}
    for name, kind in get_type_hints(type(value)).items():
        if _is_nested(kind):
            arrays |= within(name, flattened(getattr(value, name)))
        else:
            arrays[name] = np.asarray(getattr(value, name))
    return arrays


def restored(kind: type[T], arrays: Arrays) -> T:
    def field(name: str, kind: Any) -> object:
        if _is_nested(kind):
            return restored(kind, part(name, arrays))
        return arrays[name].item() if kind in (int, float, str) else arrays[name]

    return kind(*(field(*each) for each in get_type_hints(kind).items()))


def within(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def part(prefix: str, arrays: Arrays) -> Arrays:
    """Return the arrays that `within` has put under this prefix."""
    start = f"{prefix}."
    return {name.removeprefix(start): array for name, array in arrays.items() if name.startswith(start)}


def _is_nested(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")
