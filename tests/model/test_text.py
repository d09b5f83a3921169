from photodesk.model import i18n
from photodesk.model.text import tidy


def test_control_characters_are_dropped_in_any_language(monkeypatch):
    monkeypatch.setattr(i18n._CATALOG, "gettext", lambda text: f"[{text}]")
    assert tidy("A\x01da\ud800") == "Ada"
