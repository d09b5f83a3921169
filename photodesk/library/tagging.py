"""This public module names people, through the prompt, suggestions, and reviews of many photos at once."""

from photodesk.library.edits.faces import remove_box
from photodesk.library.edits.naming import finish, remove_name, reopen, tag, untag
from photodesk.library.naming.choices import NUMBERS, Choice, Standing
from photodesk.library.naming.face_groups import FaceGroups
from photodesk.library.naming.likely_photos import LikelyPhotos
from photodesk.library.naming.mislabelled import Mislabelled
from photodesk.library.naming.prompt import Offer, Prompt
from photodesk.library.naming.review import Cell, Review, Screenful
from photodesk.library.suggestions.face_regions import FaceRegion, face_crops, face_regions
from photodesk.library.suggestions.learning import collection, refit_if_due
from photodesk.library.suggestions.suggesting import DEFAULT_METHOD, LEARNED, METHOD_NAMES, suggest, warm_up

__all__ = [
    "DEFAULT_METHOD",
    "LEARNED",
    "METHOD_NAMES",
    "NUMBERS",
    "Cell",
    "Choice",
    "FaceGroups",
    "FaceRegion",
    "LikelyPhotos",
    "Mislabelled",
    "Offer",
    "Prompt",
    "Review",
    "Screenful",
    "Standing",
    "collection",
    "face_crops",
    "face_regions",
    "finish",
    "refit_if_due",
    "remove_box",
    "remove_name",
    "reopen",
    "suggest",
    "tag",
    "untag",
    "warm_up",
]
