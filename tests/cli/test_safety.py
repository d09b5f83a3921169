from datetime import UTC, datetime, timedelta

import pytest

from photodesk.catalog import backups
from photodesk.library import safety
from photodesk.library.edits import naming
from photodesk.model.errors import PhotodeskError
from tests.files import write_photo
from tests.libraries import fill, names, reading


@pytest.fixture
def photodesk(photodesk, folder):
    """One photo of Ada, backed up."""
    photodesk("import", write_photo(folder / "a.jpg"))
    photodesk("tag", "Ada", folder)
    photodesk("backup")
    return photodesk


def people(photodesk):
    return [person["name"] for person in photodesk.json("list")[0]["people"]]


def test_a_change_is_backed_up_by_itself(photodesk):
    assert [backup["kind"] for backup in photodesk.json("restore", "--list")] == ["manual", "automatic"]


def test_after_damage_the_newest_edit_comes_back(photodesk, folder):
    photodesk("tag", "Ben", folder)
    (photodesk.library / "library.db").write_text("nonsense" * 1000)
    photodesk("restore")
    assert people(photodesk) == ["Ada", "Ben"]


def test_restore_sets_the_current_library_aside_and_can_be_taken_back(photodesk, folder):
    photodesk("tag", "Ben", folder)
    [result] = photodesk.json("restore")
    assert people(photodesk) == ["Ada"]
    photodesk("restore", f"{result['set_aside']}/library.db")
    assert people(photodesk) == ["Ada", "Ben"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"x" * 5000, lambda data: data[:9000]])
def test_a_damaged_library_is_never_overwritten_and_the_backup_is_offered(photodesk, folder, damage):
    database = photodesk.library / "library.db"
    database.write_bytes(broken := damage(database.read_bytes()))
    assert photodesk("tag", "Ben", folder) == 1
    assert ("photodesk restore" in photodesk.err, photodesk.err.count("\n")) == (True, 1)
    assert photodesk("restore") == 0
    assert [path.read_bytes() for path in photodesk.library.glob("set-aside/*/library.db")] == [broken]
    assert people(photodesk) == ["Ada"]


def test_a_bad_backup_is_refused_before_anything_moves(photodesk, folder):
    assert photodesk("restore", folder / "a.jpg") == 1
    assert (people(photodesk), (photodesk.library / "set-aside").exists()) == (["Ada"], False)


def test_old_automatic_backups_thin_out_and_manual_ones_stay(photodesk):
    for hours in range(1, 24 * 365, 5):
        made = datetime.now(UTC) - timedelta(hours=hours)
        (photodesk.library / "backups" / f"{made:%Y%m%dT%H%M%S.%fZ}-automatic.db").touch()
    safety.back_up(photodesk.library, kind=backups.AUTOMATIC)
    kept = safety.listing(photodesk.library)
    assert len(kept) <= sum(backups.KEPT.values())
    assert datetime.now(UTC) - kept[-1].made > timedelta(days=120)
    assert "manual" in {backup.kind for backup in kept}


def test_a_full_disk_gives_one_error_and_loses_nothing(library):
    fill(library, [reading(minute) for minute in range(2000)])
    library.call(naming.tag, [1], "Ada")
    library.call(lambda state: state.db.execute("PRAGMA max_page_count = 1").fetchall())
    with pytest.raises(PhotodeskError, match="disk is full"):
        library.call(naming.tag, list(range(1, 2001)), "Ada")
    assert sum(map(len, names(library))) == 1
