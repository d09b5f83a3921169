"""These tests use the timeline, the map, the search box and the edits, by mouse and by key."""

import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor

from photodesk.library.queries.sidebar_tree import sidebar_tree
from photodesk.media.writing import trash
from photodesk.model.area import Area, to_plane
from photodesk.model.capture import wall_time
from photodesk.model.periods import parse_period
from photodesk.model.photo import Kind, Position
from photodesk.model.query import value_of
from photodesk.ui.panes.grid.dragging import request_drag_data
from photodesk.ui.panes.map import tiles
from photodesk.ui.panes.question import QuestionCard
from photodesk.ui.style import theme
from photodesk.ui.style.sheet import Sheet
from tests.files import write_photo
from tests.libraries import LISBON, PARIS, SINTRA, found, listing, reading

YEAR = 365 * 24 * 60
WEST_FIJI, EAST_FIJI = Position(-16.8, 179.9), Position(-16.8, -179.9)


@pytest.fixture
def user(user):
    """The library has two photos in each of 2024, 2025 and 2026, and then an undated one."""
    places = LISBON, SINTRA, PARIS, PARIS, WEST_FIJI, EAST_FIJI
    user.fill(
        *(
            reading(n // 2 * YEAR + n, *(["Zoë Adams"] if n > 1 else []), position=at)
            for n, at in enumerate(places)
        ),
        reading(None),
    )
    return user


def shown(user):
    return user.session.view.ids.tolist()


def drag_data(user):
    packed = []
    request_drag_data(user.session, packed.append)
    user.wait()
    return packed[0]


def on_timeline(user, date):
    return QPoint(round(user.window.timeline.scale.x(parse_period(date)[0])), 50)


def test_the_timeline_has_a_bar_for_a_hidden_photo_that_the_query_finds(user):
    user.press("H")
    user.session.search("is:hidden")
    user.wait()
    timeline = user.window.timeline
    [time] = timeline.times.matching
    picture, x = timeline.grab().toImage(), round(timeline.scale.x(time))
    colours = {picture.pixelColor(x + step, y).name() for step in (-2, 2) for y in range(picture.height())}
    assert QColor(theme.colours().accent).name() in colours


def test_the_timeline_by_mouse(user):
    timeline = user.window.timeline
    user.click(timeline, on_timeline(user, "2025-05"))
    assert user.selected == [3]
    user.drag(timeline, on_timeline(user, "2025-01"), on_timeline(user, "2026-05-20"))
    assert (shown(user), len(timeline.times.matching)) == ([3, 4, 5, 6], 6)
    user.click(timeline, QPoint(timeline.width() - 40, 50))
    assert shown(user) == [7]


def test_the_timeline_by_key_from_years_to_hours(user):
    user.press("y Right Shift+Right Return")
    assert shown(user) == [3, 4, 5, 6]
    user.press("Backspace Home" + " +" * 16 + " Return Esc 4")
    assert [(record.id, record.rating) for record in listing(user.library, user.session.query)] == [(1, 4)]


def test_a_wrong_clock_does_not_flatten_the_timeline_and_a_person_shows_their_years(user):
    user.fill(reading(-160 * YEAR))
    assert [wall_time(time).year for time in user.window.timeline.span] == [2024, 2026]
    user.search("person:zoe")
    assert [wall_time(time).year for time in user.window.timeline.span] == [2025, 2026]


def test_clusters_split_on_zoom_and_a_click_filters(user):
    user.search("-place:Fiji")
    user.press("m")
    pane = user.window.map
    lisbon = min(pane.markers, key=lambda marker: marker.area.x())
    assert [marker.photos for marker in pane.markers] == [2, 2]
    user.click(pane, lisbon.area.center().toPoint())
    assert (shown(user), [marker.photos for marker in pane.markers]) == ([1, 2], [1, 1])


def test_a_box_across_the_date_line_by_mouse_and_by_key(user):
    user.search("date:2026")
    user.press("Shift+M")
    pane = user.window.map
    assert pane.camera.zoom > 8
    user.drag(
        pane, QPoint(60, 5), QPoint(pane.width() - 2, pane.height() - 5), Qt.KeyboardModifier.ShiftModifier
    )
    user.press("Backspace Return")
    area = Area.parse(value_of(user.session.query, "area"))
    assert (shown(user), area.west > 0 > area.east) == ([5, 6], True)
    user.press("Left Left Return")
    assert shown(user) == [5]


def test_photos_are_placed_by_dropping_them_on_the_map_or_at_its_cross(user):
    user.press("End m")
    pane = user.window.map
    user.drop_data(drag_data(user), pane, QPointF(100, 120))
    assert listing(user.library)[-1].position == pytest.approx(pane.camera.position(100, 120))
    user.press("Shift+M l")
    assert listing(user.library)[-1].position == pytest.approx(
        pane.camera.position(pane.width() / 2, pane.height() / 2)
    )


@pytest.mark.parametrize("zoom", [2, 7])
@pytest.mark.parametrize(
    ("lat", "lon", "kind"),
    [(46, 3, "land"), (45, -20, "sea"), (67, -178, "land"), (47.6, -87.5, "sea"), (-82, 0, "land")],
)
def test_the_drawn_map_has_land_sea_and_lakes_on_both_sides_of_the_date_line(qapp, zoom, lat, lon, kind):
    x, y = (int(value * 2**zoom * tiles.SIDE) for value in to_plane(np.array(lat), np.array(lon)))
    image = tiles.draw_tile(tiles.TileKey(zoom, x // tiles.SIDE, y // tiles.SIDE, theme.DARK))
    assert image.pixelColor(x % tiles.SIDE, y % tiles.SIDE).name() == getattr(theme.DARK, kind)


@pytest.fixture
def tile_requests(monkeypatch):
    requests, picture = [], io.BytesIO()
    Image.new("RGB", (256, 256), "red").save(picture, "PNG")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append((self.path, self.headers["User-Agent"]))
            self.send_response(200)
            self.send_header("Cache-Control", "max-age=600000")
            self.send_header("Content-Length", str(picture.tell()))
            self.end_headers()
            self.wfile.write(picture.getvalue())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("PHOTODESK_TILES", f"http://127.0.0.1:{server.server_port}/{{z}}/{{x}}/{{y}}.png")
        yield requests
        server.shutdown()


def test_streets_come_only_after_consent_and_only_once(tile_requests, user):
    pane = user.window.map
    user.press("m")
    for _ in range(2):
        user.window.dispatcher.run("streets")
        user.wait()
        before = len(tile_requests)
        user.window.findChildren(Sheet)[-1].accept()
        user.qtbot.waitUntil(
            lambda: (
                pane.grab().toImage().pixelColor(90, pane.height() // 2).name() == "#ff0000"
                and not pane.streets.loading
            )
        )
        user.window.dispatcher.run("streets")
        assert before in (0, len(tile_requests))
    assert len(set(tile_requests)) == len(tile_requests) == before
    assert all(agent.startswith("photodesk/") for _, agent in tile_requests)


def test_completion_chips_and_a_saved_search(user):
    box = user.window.toolbar.search
    user.press("/ z o Tab")
    user.type("place:par")
    user.press("Down Return")
    assert ([chip.words for chip in box.chips], shown(user)) == (["Zoë Adams", "Paris"], [3, 4])
    user.press("Ctrl+D M y Return")
    user.click(box.chips[1], QPoint(box.chips[1].width() - 8, 8))
    assert shown(user) == [3, 4, 5, 6]
    user.press("/ Backspace Return")
    assert len(shown(user)) == 7
    assert (
        user.library.call(sidebar_tree, [("searches",)])["searches",][0].query
        == 'person:"Zoë Adams" place:"Paris, France"'
    )


def test_every_edit_by_key_is_one_step_of_undo(user):
    before = listing(user.library)
    user.press("Shift+Right")
    edits = (
        "a T r i p Return",
        "k s e a Return",
        "c H i Return",
        "r",
        "d 1 9 7 4 Return",
        "Shift+D 1 d Return",
    )
    edits += "l o s l o Return", "Shift+L H u t Return", "F2 F u n Return", "Shift+C"
    for keys in edits:
        user.press(keys)
    [_, record] = listing(user.library, "album:trip keyword:sea hi date:1974 place:hut event:fun")
    assert (record.transform.orientation, record.width, record.place) == (6, 200, "Hut, Oslo, Norway")
    user.press("Ctrl+Z " * len(edits))
    assert listing(user.library) == before


def test_a_refused_answer_keeps_the_card_open_and_says_why(user):
    user.press("d 1 3 Return")
    card = user.window.findChild(QuestionCard)
    assert (card.isVisible(), "such as" in card.note.text()) == (True, True)


def test_a_key_straight_after_removing_or_merging_reaches_the_next_photo(user):
    user.press("Del 3 Right j Right Shift+J")
    assert (found(user.library, "rating:3"), user.session.view.sections.tolist()) == ([2], [0, 2, 3, 5])


def test_a_stack_opens_and_closes(user):
    user.fill(reading(-9, path="/p/a.dng", kind=Kind.RAW), reading(-9, path="/p/a.jpg"))
    user.press("Home g")
    assert shown(user)[:2] == [8, 9]
    user.press("g")
    assert (shown(user)[:2], user.selected) == ([9, 1], [9])


def test_the_slideshow_loops_over_the_selection_and_escape_brings_the_window_back(user):
    user.press("Right Shift+Right Shift+P")
    seen = []
    for _ in range(3):
        seen += user.selected
        user.window.presenter.timer.timeout.emit()
    assert (seen, user.window.isFullScreen(), user.window.sidebar.isVisible()) == ([2, 3, 2], True, False)
    user.press("Esc")
    assert (user.window.isFullScreen(), user.window.sidebar.isVisible()) == (False, True)


def test_the_trash_needs_a_deliberate_yes(user, folder, monkeypatch):
    monkeypatch.setattr(trash, "send2trash", Path.unlink)
    user.drop(path := write_photo(folder / "a.jpg"))
    user.press("End")
    assert [Path(url.toLocalFile()) for url in drag_data(user).urls()] == [path]
    user.press("Shift+Del")
    sheet = user.window.findChild(Sheet)
    assert sheet.cancel.isDefault()
    user.click(sheet.confirm)
    assert (path.exists(), user.session.view.library_size) == (False, 7)
