"""A toy organizer shows that one class is enough for a catalog of photos that lie elsewhere."""

import json
import shutil
from datetime import datetime

import pytest

from photodesk.media.sources import registry
from photodesk.media.sources.central import CentralCatalog, Contents
from photodesk.media.sources.entries import Entry
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Metadata
from tests.files import write_photo
from tests.libraries import add, listing, rescan, who


class Toy(CentralCatalog):
    """Its catalog is a JSON file."""

    name = Source("toy")
    title = "Toy"

    def is_central_file(self, path):
        return path.stem == "toy"

    def contents(self, catalog):
        try:
            photos = json.loads(catalog.read_text())
        except ValueError as error:
            raise UnreadableFile("the toy catalog is damaged") from error
        time = CaptureTime(datetime(1999, 1, 2), TimeSource.ORGANIZER, organizer="Toy")
        entries = {path: Entry("Toy", Metadata(times=[time])) for path in photos}
        for path, names in photos.items():
            for name in names:
                entries[path].add_name(name)
        return Contents(entries)


@pytest.fixture(autouse=True)
def toy_is_listed(monkeypatch):
    monkeypatch.setattr(registry, "SOURCES", [*registry.SOURCES, Toy()])


@pytest.fixture
def catalog(tmp_path):
    return tmp_path / "catalogs" / "toy.catalog"


def write_catalog(catalog, photos):
    catalog.parent.mkdir(parents=True, exist_ok=True)
    catalog.write_text(json.dumps({str(path): names for path, names in photos.items()}))


def test_a_catalog_brings_its_photos_and_a_rescan_follows_its_changes(library, folder, catalog, monkeypatch):
    a, b, c = (
        write_photo(folder / name, "2020:01:01 10:00:00") for name in ("x/a.jpg", "y/b.jpg", "y/c.jpg")
    )
    write_catalog(catalog, {a: ["Ada", "Ben"], b: ["Cleo"]})
    report = add(library, catalog)
    assert (report.skipped, report.names) == ([], {"Toy": 3})
    assert who(library) == {"a.jpg": ["Ada", "Ben"], "b.jpg": ["Cleo"]}
    assert {(record.taken.wall.year, record.taken.origin) for record in listing(library)} == {(1999, "Toy")}

    read, run = [], library.decoders.run_slow

    def noting(seconds, function, *arguments):
        if function.__name__ == "read_files":
            read.extend(file.path for file, _ in arguments[0])
        return run(seconds, function, *arguments)

    monkeypatch.setattr(library.decoders, "run_slow", noting)
    write_catalog(catalog, {a: ["Ada", "Dan"], b: ["Cleo"], c: ["Eve"]})
    rescan(library)
    assert who(library) == {"a.jpg": ["Ada", "Dan"], "b.jpg": ["Cleo"], "c.jpg": ["Eve"]}
    assert sorted(read) == [a, c]


def test_a_catalog_describes_a_folder_that_came_before_it_and_has_not_changed(library, folder, catalog):
    photo = write_photo(folder / "a.jpg")
    add(library, folder)
    write_catalog(catalog, {photo: ["Ada"]})
    add(library, catalog)
    assert who(library) == {"a.jpg": ["Ada"]}
    assert rescan(library).already_there == 1
    write_catalog(catalog, {photo: ["Beatrix"]})
    rescan(library)
    assert who(library) == {"a.jpg": ["Beatrix"]}


def test_a_photo_that_is_not_where_the_catalog_says_is_reported(library, folder, catalog):
    write_catalog(catalog, {write_photo(folder / "a.jpg"): ["Ada"], folder / "gone.jpg": []})
    assert [problem.path.name for problem in add(library, catalog).skipped] == ["gone.jpg"]
    assert who(library) == {"a.jpg": ["Ada"]}


def test_names_outlive_a_catalog_that_is_damaged_or_gone(library, folder, catalog):
    write_catalog(catalog, {write_photo(folder / "a.jpg"): ["Ada"]})
    add(library, catalog, folder)
    catalog.write_text("{")
    assert rescan(library).skipped == [(catalog, "the toy catalog is damaged")]
    shutil.rmtree(catalog.parent)
    assert not rescan(library).skipped
    assert who(library) == {"a.jpg": ["Ada"]}


def test_a_catalog_that_a_walk_only_meets_brings_in_nothing(library, folder, tmp_path):
    write_catalog(folder / "toy.catalog", {write_photo(tmp_path / "private" / "a.jpg"): ["Ada"]})
    assert add(library, folder).added == 0
