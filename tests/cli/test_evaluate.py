import numpy as np
import pytest

from photodesk.demo.family import simulate_family

HEADER = ["collection", "photo", "taken", "lat", "lon", "album", "people"]


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    family = simulate_family(photos=150, people=8, with_people=0.9)
    return [
        [
            "c",
            str(n),
            s.wall.isoformat(),
            *(f"{d:.4f}" for d in s.position),
            str(s.event),
            "|".join(family.names[p] for p in s.people),
        ]
        for n, s in enumerate(family.shots)
    ]


def test_names_gives_every_figure_with_plots_and_marks_what_is_simulated(photodesk, rows, tmp_path):
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, [HEADER, *rows])))
    figures = photodesk.json("evaluate", "names", "a.csv")
    assert {f"figure-{n}" for n in range(3, 9)} | {"industrious", "retrieval"} <= {f["key"] for f in figures}
    assert {figure["source"] for figure in figures} == {"a.csv", "a simulated family"}
    [hits] = [figure["rows"] for figure in figures if figure["key"] == "figure-6"]
    assert hits["weighted"] == sorted(hits["weighted"]) and hits["weighted"][0] > hits["random"][0]
    assert (tmp_path / "names-report.html").read_text().count("data:image/svg+xml") == len(figures)


def test_a_spreadsheets_csv_reads_the_same_and_the_popup_beats_a_recent_list(photodesk, rows, tmp_path):
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, [HEADER, *rows])))
    saved = [
        ["My photos"],
        [],
        [name.upper() for name in HEADER],
        *([c.replace(".", ",") for c in r] for r in rows),
        [""] * 7,
    ]
    (tmp_path / "b.csv").write_text("\r\n".join(map(";".join, saved)), "utf-8-sig")
    clean, other = (photodesk.json("evaluate", "keys", name)[0]["rows"] for name in ("a.csv", "b.csv"))
    assert clean == other
    assert clean["photodesk"] < clean["recently used, with type-ahead"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2", "no header"),
        ("taken,people\nsoon,Ada", "Line 2"),
        ("taken,people\n2024-05-12,Ada", "20 names"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(photodesk, tmp_path, text, cause):
    (tmp_path / "a.csv").write_text(text)
    assert photodesk("evaluate", "names", tmp_path / "a.csv") == 1
    assert cause in photodesk.err


def test_summaries_are_measured_at_ten_sizes_beside_the_baselines(photodesk, rows, tmp_path):
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, [HEADER, *rows])))
    (tmp_path / "chosen.csv").write_text("collection,summary,photo\nc,1,0\nc,1,9\nc,2,9\nc,2,70")
    figures = {
        f["key"]: f["rows"]
        for f in photodesk.json("evaluate", "summaries", "a.csv", "--chosen", "chosen.csv")
    }
    gain = figures["local-gain"]
    assert len(gain["K-means"]) == 10 and all(np.greater(gain["photodesk"], gain["random"]))
    assert figures["overlap"]["another person"] == [1]
