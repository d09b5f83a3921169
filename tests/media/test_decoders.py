import io
import os
import time
from contextlib import closing

import numpy as np
import pytest
from PIL import PngImagePlugin

from photodesk.library.core.jobs import Job
from photodesk.media.decoding.processes import Decoders
from photodesk.media.reader import read_file, read_files
from photodesk.media.sources import registry
from photodesk.media.sources.takeout import Takeout
from photodesk.model.capture import parse_source
from photodesk.model.errors import InternalError, UnreadableFile
from tests.files import write_json, write_photo, write_video
from tests.libraries import add, names, rescan


def test_a_crash_costs_one_call():
    with closing(Decoders()) as decoders:
        with pytest.raises(UnreadableFile, match="crashed"):
            decoders.run(os._exit, 1)
        assert decoders.run(abs, -1) == 1


def test_a_hang_is_given_up():
    with closing(Decoders(timeout=0.5)) as decoders, pytest.raises(UnreadableFile, match="seconds"):
        decoders.run(time.sleep, 600)


def open_with_pillow(data):
    return PngImagePlugin.PngImageFile(io.BytesIO(data))


def unpicklable():
    return lambda: None


def read_with_a_bug(files):
    """Our own code gets a value that it does not expect, for one file."""
    return [
        read_file(file._replace(companions=None) if file.path.name == "b.jpg" else file) for file, _ in files
    ]


def test_a_bug_keeps_its_traceback_and_a_decoders_error_stays_the_files(log_file):
    with closing(Decoders()) as decoders:
        with pytest.raises(UnreadableFile, match="not a PNG") as damage:
            decoders.run(open_with_pillow, b"junk")
        assert not isinstance(damage.value, InternalError)
        assert not log_file.exists()
        with pytest.raises(InternalError, match=r"photodesk itself.*KeyError"):
            decoders.run(parse_source, "NONSENSE")
        with pytest.raises(InternalError):
            decoders.run(unpicklable)
    assert "in parse_source\n    return TimeSource[name]" in log_file.read_text()


def test_a_bug_costs_one_photo_until_it_is_mended(library, folder, log_file, monkeypatch):
    for name in ("a.jpg", "b.jpg", "c.jpg"):
        write_photo(folder / name)
    (folder / "damaged.jpg").write_bytes(b"\xff\xd8\xff junk")
    run = library.decoders.run_slow

    def run_with_a_bug(seconds, function, *arguments):
        return run(seconds, read_with_a_bug if function is read_files else function, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(library.decoders, "run_slow", run_with_a_bug)
        report = add(library, folder)
    assert report.added == 2
    blamed = {problem.path.name: "photodesk" in problem.cause for problem in report.skipped}
    assert blamed == {"b.jpg": True, "damaged.jpg": False}
    assert "b.jpg" in log_file.read_text()
    assert rescan(library, asked=False).added == 1


def test_a_bug_in_one_source_spares_the_photo_which_is_read_again(library, folder, log_file, monkeypatch):
    write_photo(folder / "a.jpg")
    write_json(folder / "a.jpg.json", people=[{"name": "Ada"}])
    with monkeypatch.context() as patch:
        patch.setattr(registry, "SOURCES", [BrokenTakeout()])
        report = add(library, folder)
    assert (report.added, names(library)) == (1, [[]])
    assert "photodesk itself" in report.warnings[0].cause
    assert "KeyError: 'oops'" in log_file.read_text()
    rescan(library, asked=False)
    assert names(library) == [["Ada"]]


def test_a_video_in_an_unknown_codec_is_unreadable_and_no_bug(library, folder):
    video = write_video(folder / "a.avi")
    video.write_bytes(video.read_bytes().replace(b"FMP4", b"????"))
    [problem] = add(library, folder).skipped
    assert "codec" in problem.cause


class BrokenTakeout(Takeout):
    def read(self, photo, path, companion):
        return {}["oops"]


def inverses(numbers):
    if -1 in numbers:
        os._exit(1)
    return [1 / number for number in numbers]


def test_a_fault_or_a_crash_in_a_batch_costs_only_its_item():
    with closing(Decoders()) as decoders:
        half, bug, crash, quarter = decoders.run_batch(inverses, [2, 0, -1, 4])
    assert (half, quarter) == (0.5, 0.25)
    assert isinstance(bug, InternalError) and "crashed" in str(crash)


def test_small_files_go_in_batches_and_large_ones_alone():
    sizes, seen = [10] * 300 + [10**9] + [10] * 300, []
    assert list(Job().each_file("", lambda batch: seen.append(batch) or batch, sizes, int)) == sizes
    assert [10**9] in seen and len(seen) < 100


def test_large_arrays_go_both_ways():
    numbers = np.arange(700_001)
    with closing(Decoders()) as decoders:
        negated = decoders.run(np.negative, numbers)
    assert np.array_equal(negated, -numbers) and negated.flags.writeable
