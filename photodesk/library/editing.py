"""This public module has the edits to photos, events, albums and people. Each is one step of undo."""

from photodesk.library.edits.events import (
    choose_cover,
    make_event,
    merge_events,
    regroup,
    rename_event,
    split_event,
)
from photodesk.library.edits.occasions import occasion_question
from photodesk.library.edits.organizing import (
    rename_album_or_keyword,
    rotate,
    save_search,
    set_caption,
    take_out_of_album,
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
    membership_question,
    place_name_question,
    plain_question,
    position_question,
    searches_to_forget,
    shift_question,
)
from photodesk.library.edits.rating import rate, toggle_rejected

__all__ = [
    "MOST_OPTIONS",
    "Option",
    "Question",
    "accept_proposals",
    "birth_question",
    "choose_cover",
    "clock_question",
    "date_question",
    "load_tracks",
    "make_event",
    "membership_question",
    "merge_events",
    "merge_question",
    "new_name_question",
    "nicknames_question",
    "occasion_question",
    "place_name_question",
    "plain_question",
    "position_question",
    "rate",
    "regroup",
    "rename_album_or_keyword",
    "rename_event",
    "rotate",
    "save_search",
    "searches_to_forget",
    "set_caption",
    "set_facts",
    "set_position",
    "shift_question",
    "split_event",
    "take_out_of_album",
    "toggle_hidden",
    "toggle_person_hidden",
    "toggle_rejected",
    "toggle_removed",
]
