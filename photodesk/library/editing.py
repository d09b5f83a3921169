"""This public module has the edits to photos, events, albums and people. Each is one step of undo."""

from photodesk.library.edits.adjusting import crop, flip, revert, rotate, toggle_repaired
from photodesk.library.edits.albums import (
    choose_album_cover,
    move_album,
    move_album_folder,
    new_album,
    new_album_folder,
    place_in_album,
    rename_album_folder,
)
from photodesk.library.edits.duplicates import merge_copies
from photodesk.library.edits.events import (
    choose_cover,
    make_event,
    merge_events,
    regroup,
    rename_event,
    split_event,
)
from photodesk.library.edits.filing_questions import (
    album_folder_question,
    membership_question,
    parent_folder_question,
    parent_keyword_question,
)
from photodesk.library.edits.keywords import move_keyword
from photodesk.library.edits.memberships import rename_album_or_keyword, set_membership, take_out_of_album
from photodesk.library.edits.occasions import occasion_question
from photodesk.library.edits.organizing import (
    save_search,
    set_caption,
    toggle_hidden,
    toggle_removed,
)
from photodesk.library.edits.people import (
    birth_question,
    merge_question,
    new_name_question,
    nicknames_question,
    set_facts,
    toggle_person_hidden,
)
from photodesk.library.edits.positions import accept_proposals, load_tracks, set_position
from photodesk.library.edits.questions import (
    MOST_OPTIONS,
    Option,
    Question,
    clock_question,
    date_question,
    place_name_question,
    plain_question,
    position_question,
    searches_to_forget,
    shift_question,
)
from photodesk.library.edits.rating import keep_only, rate, set_favourite, toggle_favourite, toggle_rejected

__all__ = [
    "MOST_OPTIONS",
    "Option",
    "Question",
    "accept_proposals",
    "album_folder_question",
    "birth_question",
    "choose_album_cover",
    "choose_cover",
    "clock_question",
    "crop",
    "date_question",
    "flip",
    "keep_only",
    "load_tracks",
    "make_event",
    "membership_question",
    "merge_copies",
    "merge_events",
    "merge_question",
    "move_album",
    "move_album_folder",
    "move_keyword",
    "new_album",
    "new_album_folder",
    "new_name_question",
    "nicknames_question",
    "occasion_question",
    "parent_folder_question",
    "parent_keyword_question",
    "place_in_album",
    "place_name_question",
    "plain_question",
    "position_question",
    "rate",
    "regroup",
    "rename_album_folder",
    "rename_album_or_keyword",
    "rename_event",
    "revert",
    "rotate",
    "save_search",
    "searches_to_forget",
    "set_caption",
    "set_facts",
    "set_favourite",
    "set_membership",
    "set_position",
    "shift_question",
    "split_event",
    "take_out_of_album",
    "toggle_favourite",
    "toggle_hidden",
    "toggle_person_hidden",
    "toggle_rejected",
    "toggle_removed",
    "toggle_repaired",
]
