"""This job brings the beliefs about the faces up to date, while the user goes on with the earlier ones."""

from contextlib import closing, suppress
from typing import NamedTuple

from photodesk.catalog import change_log
from photodesk.library.analysis import recognition as recognizing
from photodesk.library.analysis.believing import Conclusion, Evidence, conclude
from photodesk.library.analysis.models import FACES
from photodesk.library.analysis.recognition import Recognition
from photodesk.library.core.jobs import Cancelled, Job
from photodesk.library.core.library import Library
from photodesk.library.core.notices import Analysed
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media.decoding.processes import Decoders
from photodesk.model.errors import PhotodeskError, UnreadableFile
from photodesk.model.i18n import tr

# With more faces than this, the work would hold up the window's thread and take much of its memory.
IN_THIS_PROCESS = 50_000
_SLOWEST_FACES_A_SECOND = 2000


class _Due(NamedTuple):
    found: Recognition
    edits: int
    evidence: Evidence


def update_face_guesses(library: Library, job: Job) -> None:
    """This blocks the caller, but not the library's worker."""
    if not (due := library.background(_due).result()):
        return
    found, edits, evidence = due
    if not found.beliefs and (saved := Conclusion.load(found.store, evidence.identity)):
        if saved.evidence == evidence.checksum():
            library.background(_adopt, found, saved, edits, is_saved=True).result()
            return
        library.background(_adopt_for_now, found, saved, edits).result()
    with suppress(Cancelled):
        if conclusion := _conclude(library, job, evidence):
            library.background(_adopt, found, conclusion, edits, is_saved=False).result()
        else:
            library.background(OpenLibrary.analysis_changed, FACES).result()


def _adopt_for_now(state: OpenLibrary, found: Recognition, saved: Conclusion, edits: int) -> None:
    """Use older beliefs as if they were one edit behind. After a restore, they may be of other people."""
    if change_log.has_revision(state.db, tuple(saved.revision.tolist())):
        _adopt(state, found, saved, edits - 1, is_saved=True)


def _due(state: OpenLibrary) -> _Due | None:
    found = recognizing.recognition(state)
    return _Due(found, found.edits, found.evidence()) if found and found.is_behind else None


def _conclude(library: Library, job: Job, evidence: Evidence) -> Conclusion | None:
    if (count := len(evidence.record)) <= IN_THIS_PROCESS:
        return conclude(library.folder, evidence)
    with closing(Decoders(niceness=15)) as decoders:
        seconds = count / _SLOWEST_FACES_A_SECOND
        try:
            return job.wait_for(lambda: decoders.run_slow(seconds, conclude, library.folder, evidence))
        except UnreadableFile as error:
            raise PhotodeskError(tr("Working out who the faces are has failed. Is memory short?")) from error


def _adopt(
    state: OpenLibrary, found: Recognition, conclusion: Conclusion, edits: int, is_saved: bool
) -> None:
    found.adopt(conclusion, edits, is_saved)
    state.notify(Analysed())
