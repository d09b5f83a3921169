"""This public module names people, through the prompt, suggestions, and reviews of many photos at once."""

from photodesk.library.edits.faces import ignore_strangers, remove_box
from photodesk.library.edits.naming import confirm, finish, remove_name, reopen, tag, untag
from photodesk.library.naming.choices import NUMBERS, Choice, Standing
from photodesk.library.naming.doubtful_faces import doubtful_faces
from photodesk.library.naming.ignored_faces import IgnoredFaces
from photodesk.library.naming.likely_photos import LikelyPhotos
from photodesk.library.naming.loose_faces import LooseFaces
from photodesk.library.naming.name_question import name_question
from photodesk.library.naming.named_faces import Mislabelled, PersonFaces
from photodesk.library.naming.naming_path import NamingPath
from photodesk.library.naming.prompt import Offer, Prompt
from photodesk.library.naming.review import Answer, Cell, Naming, Review, Room, Screenful
from photodesk.library.naming.unnamed_groups import (
    Group,
    UnnamedGroups,
    group_name_question,
    ignore_group,
    merge_groups,
    name_group,
    unnamed_groups,
)
from photodesk.library.suggestions.collection import collection
from photodesk.library.suggestions.face_regions import FaceRegion, face_crops, face_regions
from photodesk.library.suggestions.suggesting import DEFAULT_METHOD, METHOD_NAMES, suggest

__all__ = [
    "DEFAULT_METHOD",
    "METHOD_NAMES",
    "NUMBERS",
    "Answer",
    "Cell",
    "Choice",
    "FaceRegion",
    "Group",
    "IgnoredFaces",
    "LikelyPhotos",
    "LooseFaces",
    "Mislabelled",
    "Naming",
    "NamingPath",
    "Offer",
    "PersonFaces",
    "Prompt",
    "Review",
    "Room",
    "Screenful",
    "Standing",
    "UnnamedGroups",
    "collection",
    "confirm",
    "doubtful_faces",
    "face_crops",
    "face_regions",
    "finish",
    "group_name_question",
    "ignore_group",
    "ignore_strangers",
    "merge_groups",
    "name_group",
    "name_question",
    "remove_box",
    "remove_name",
    "reopen",
    "suggest",
    "tag",
    "unnamed_groups",
    "untag",
]
