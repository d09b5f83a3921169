import runpy
from pathlib import Path


def test_the_reference_page_is_current(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    script = runpy.run_path(str(Path(__file__).resolve().parents[2] / "packaging" / "write_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["text"](), "run packaging/write_reference.py"
