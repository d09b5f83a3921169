"""Reads for the views: searches, photo records, the sidebar, the map and the timeline."""

from photodesk.library.queries.cards import Card, Shelves
from photodesk.library.queries.completion import Completion, complete, describe
from photodesk.library.queries.lookup import event_rows
from photodesk.library.queries.map_data import Clusters, MapPoints, TownLabels, map_points, town_labels
from photodesk.library.queries.persons import PeopleGraph, Profile, everyone, person_in, profile
from photodesk.library.queries.records import Record, records
from photodesk.library.queries.search import find
from photodesk.library.queries.sidebar_tree import ROOT, Key, Node, sidebar_tree
from photodesk.library.queries.timeline import Times, event_names, times
from photodesk.library.queries.to_name import TO_NAME, NamingProgress, naming_progress
from photodesk.library.queries.views import (
    STACKED,
    Arrangement,
    Heading,
    Note,
    View,
    event_title,
    heading,
    view,
)
from photodesk.media.disk import is_gone, present

__all__ = [
    "ROOT",
    "STACKED",
    "TO_NAME",
    "Arrangement",
    "Card",
    "Clusters",
    "Completion",
    "Heading",
    "Key",
    "MapPoints",
    "NamingProgress",
    "Node",
    "Note",
    "PeopleGraph",
    "Profile",
    "Record",
    "Shelves",
    "Times",
    "TownLabels",
    "View",
    "complete",
    "describe",
    "event_names",
    "event_rows",
    "event_title",
    "everyone",
    "find",
    "heading",
    "is_gone",
    "map_points",
    "naming_progress",
    "person_in",
    "present",
    "profile",
    "records",
    "sidebar_tree",
    "times",
    "town_labels",
    "view",
]
