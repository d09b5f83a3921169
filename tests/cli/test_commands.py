import pytest

from tests.files import people, write_photo, xmp


def test_import_name_suggest_and_undo(photodesk, folder):
    first = write_photo(folder / "a.jpg", "2024:05:12 18:30:05", offset="+01:00", gps=(38.71, -9.14))
    second = write_photo(folder / "b.jpg", "2024:05:12 18:32:05", xmp=xmp(people("Ben")))
    (folder / "c.jpg").touch()
    assert photodesk("import", folder) == 0
    assert "c.jpg: the file is empty" in photodesk.err

    assert photodesk("tag", "Ada Byron", first) == 0
    [record] = photodesk.json("list", "person:Ada Byron")
    expected = {
        "paths": [str(first)],
        "taken": "2024-05-12T18:30:05",
        "utc_offset": "+01:00",
        "place": "Lisbon, Portugal",
        "people": [{"name": "Ada Byron", "box": None}],
    }
    assert {key: record[key] for key in expected} == expected
    assert [r["paths"] for r in photodesk.json("list", "-person:Ada")] == [[str(second)]]
    [suggestion] = photodesk.json("suggest", second, "-n", 1)[0]["suggestions"]
    assert (suggestion["name"], suggestion["reason"]) == ("Ada Byron", "2 minutes earlier")

    for command, count in (("undo", 0), ("redo", 1)):
        assert photodesk(command) == 0
        assert len(photodesk.json("list", "person:Ada")) == count
    assert photodesk("untag", "ada byron", folder) == 0
    assert photodesk.json("check") == [{"photos": 2, "thumbnails": 2, "people": 1, "names": 1, "faults": []}]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "/no/such/folder"], "does not exist"),
        (["tag", "Ada", "person:Nobody"], "No photo"),
        (["tag", "Ada", ""], "every photo"),
        (["list", "(a"], "never closed"),
        (["suggest", "-n", "0"], "above 0"),
        (["undo"], "nothing to undo"),
        (["lsit"], "neither a command"),
    ],
)
def test_an_error_is_one_line_with_the_cause(photodesk, arguments, cause):
    assert photodesk(*arguments) != 0
    assert cause in photodesk.err
    assert photodesk.err.count("\n") == 1


def test_paths_without_a_command_go_to_the_window(photodesk, folder):
    assert photodesk(folder) == 0
    assert photodesk.launches[0].paths == [folder]
