"""These are the orders in which photos can be listed."""

from enum import StrEnum, auto


class Order(StrEnum):
    OLDEST = auto()
    NEWEST = auto()
    NAME = auto()
    RATING = auto()  # The most stars come first, and among equal stars the favourites.
    ADDED = auto()  # The latest import comes first, with its photos from the oldest.
    OWN = auto()  # An album is in the order that the user gave it, and a ranked search has the best first.
