"""This module proposes which of several near-identical frames to keep."""

from concurrent.futures import ThreadPoolExecutor, wait

from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.records import Record, records
from photodesk.library.suggestions.face_regions import face_regions
from photodesk.media.decoding.processes import PARALLEL
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import REJECTED, Box, Kind

_MOST_DECODED = 4  # Only this many of the finest frames are worth the wait for their full size.
_MOST_FACES = 6
# Keys wait for the answer, so after this many seconds of a slow disk, quality alone decides.
_LONGEST_WAIT = 2
_SHARPNESS_WEIGHT = 0.5  # A frame that is a tenth less sharp than the sharpest loses 0.05 of quality.


def best_frame(library: Library, photos: list[int]) -> int | None:
    """Return the photo to keep, or None if fewer than two can be judged. This blocks while it decodes."""
    frames = library.call(_finest_frames, photos)
    # Faces and whole pictures are not comparable, so faces count only if every frame has some.
    by_faces = all(faces for _, faces in frames)

    def sharpness(frame: tuple[Record, list[Box]]) -> float:
        record, faces = frame
        try:
            return library.pictures.sharpness(record.files, faces if by_faces else [])
        except UnreadableFile:
            return 0

    if len(frames) < 2:
        return None
    pool = ThreadPoolExecutor(PARALLEL)
    futures = [pool.submit(sharpness, frame) for frame in frames]
    is_late = bool(wait(futures, _LONGEST_WAIT).not_done)
    pool.shutdown(wait=False, cancel_futures=True)
    measured = [0 if is_late else future.result() for future in futures]
    sharpest = max(*measured, 1e-9)
    merits = {
        record.id: (record.rating, (record.quality or 0) + _SHARPNESS_WEIGHT * sharp / sharpest)
        for (record, _), sharp in zip(frames, measured, strict=True)
    }
    return max(merits, key=merits.__getitem__)


def _finest_frames(state: OpenLibrary, photos: list[int]) -> list[tuple[Record, list[Box]]]:
    stills = [
        record
        for record in records(state, photos)
        if record.quality is not None and record.rating != REJECTED and record.kind != Kind.VIDEO
    ]
    stills.sort(key=lambda record: (record.rating, record.quality), reverse=True)
    return [(record, _largest_faces(state, record.id)) for record in stills[:_MOST_DECODED]]


def _largest_faces(state: OpenLibrary, photo: int) -> list[Box]:
    boxes = [region.box for region in face_regions(state, photo) if not region.ignored]
    return sorted(boxes, key=lambda box: -box.area)[:_MOST_FACES]
