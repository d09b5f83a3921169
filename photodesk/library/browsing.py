"""This public module has the reads for searches, photo records, the sidebar, the map and the timeline."""

from photodesk.library.core.pictures import source_of
from photodesk.library.queries.albums import album_shelves
from photodesk.library.queries.best_frame import best_frame
from photodesk.library.queries.cards import Card, Shelves
from photodesk.library.queries.chips import KIND_TITLES, Alternative, describe, other_readings, read_pieces
from photodesk.library.queries.completion import Completion, complete
from photodesk.library.queries.details import (
    PersonDetails,
    caption_of,
    given_event_title,
    person_details,
    shown_event_title,
    title_of,
)
from photodesk.library.queries.headings import heading
from photodesk.library.queries.map_data import Clusters, MapPoints, TownLabels, map_points, town_labels
from photodesk.library.queries.ordering import remember_order
from photodesk.library.queries.persons import PeopleGraph, Profile, everyone, person_in, profile
from photodesk.library.queries.records import Motion, Record, records
from photodesk.library.queries.search import find
from photodesk.library.queries.sections import Grouping
from photodesk.library.queries.sidebar_tree import ROOT, Key, Node, sidebar_tree
from photodesk.library.queries.similar_shots import rivals_of, undecided_runs
from photodesk.library.queries.timeline import Times, event_names, times
from photodesk.library.queries.to_name import TO_NAME, NamingProgress, naming_progress
from photodesk.library.queries.typed_names import keywords_called
from photodesk.library.queries.views import (
    STACKED,
    Arrangement,
    Heading,
    Note,
    View,
    view,
)
from photodesk.media.decoding.pictures import transformed_jpeg
from photodesk.media.disk import is_gone, present

__all__ = [
    "KIND_TITLES",
    "ROOT",
    "STACKED",
    "TO_NAME",
    "Alternative",
    "Arrangement",
    "Card",
    "Clusters",
    "Completion",
    "Grouping",
    "Heading",
    "Key",
    "MapPoints",
    "Motion",
    "NamingProgress",
    "Node",
    "Note",
    "PeopleGraph",
    "PersonDetails",
    "Profile",
    "Record",
    "Shelves",
    "Times",
    "TownLabels",
    "View",
    "album_shelves",
    "best_frame",
    "caption_of",
    "complete",
    "describe",
    "event_names",
    "everyone",
    "find",
    "given_event_title",
    "heading",
    "is_gone",
    "keywords_called",
    "map_points",
    "naming_progress",
    "other_readings",
    "person_details",
    "person_in",
    "present",
    "profile",
    "read_pieces",
    "records",
    "remember_order",
    "rivals_of",
    "shown_event_title",
    "sidebar_tree",
    "source_of",
    "times",
    "title_of",
    "town_labels",
    "transformed_jpeg",
    "undecided_runs",
    "view",
]
