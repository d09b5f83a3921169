"""This public module writes copies and web pages, and gives books and movies their material."""

from photodesk.library.core.reports import ExportReport
from photodesk.library.exports.casting import best_clips, in_story_order, suggested_title
from photodesk.library.exports.exporting import ExportOptions, Folders, export
from photodesk.library.exports.footage import read_clip, read_music
from photodesk.library.exports.publishing import Publication, Writer, publish_as, write_page
from photodesk.library.exports.story import Chapter, Slide, Story, Wording, known_days, slides, story
from photodesk.media.decoding.clips import FRAMES_A_SECOND, Clip
from photodesk.media.writing.files import folder_name
from photodesk.media.writing.gallery import SIDE as PAGE_SIDE
from photodesk.media.writing.movies import MovieFile, open_movie
from photodesk.media.writing.soundtrack import MUSIC_UNDER_A_CLIP

__all__ = [
    "FRAMES_A_SECOND",
    "MUSIC_UNDER_A_CLIP",
    "PAGE_SIDE",
    "Chapter",
    "Clip",
    "ExportOptions",
    "ExportReport",
    "Folders",
    "MovieFile",
    "Publication",
    "Slide",
    "Story",
    "Wording",
    "Writer",
    "best_clips",
    "export",
    "folder_name",
    "in_story_order",
    "known_days",
    "open_movie",
    "publish_as",
    "read_clip",
    "read_music",
    "slides",
    "story",
    "suggested_title",
    "write_page",
]
