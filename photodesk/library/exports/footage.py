"""These calls read a movie's clips and music in a decoder process. They block."""

from pathlib import Path

from photodesk.library.core.library import Library
from photodesk.library.core.pictures import source_of
from photodesk.library.queries.records import Record
from photodesk.media.decoding import clips
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.text import shown


def read_clip(library: Library, record: Record, side: int, seconds: float) -> clips.Clip:
    return library.decoders.run(clips.read_clip, source_of(record.files), side, record.transform, seconds)


def read_music(library: Library, path: Path, seconds: float) -> clips.Sound:
    try:
        return library.decoders.run(clips.read_music, path.expanduser().absolute(), seconds)
    except UnreadableFile as error:
        raise PhotodeskError(tr("The music {0} cannot be used: {1}.", shown(path), cause(error))) from error
