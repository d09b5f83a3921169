"""Every action, once. Menus, keys, the command palette, the key sheet and the manual come from here."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from photodesk.library import editing, tagging
from photodesk.library.analyzing import FACES, SCENES
from photodesk.library.browsing import TO_NAME, Arrangement
from photodesk.library.syncing import SidecarMode
from photodesk.library.tagging import FaceGroups, Mislabelled
from photodesk.model.change import Label
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import SidecarNaming
from photodesk.model.query import as_description
from photodesk.ui.actions.action import Action, Scope, act, key_names, switch
from photodesk.ui.actions.pane_keys import PANE_KEYS
from photodesk.ui.controllers.trashing import ask_to_trash
from photodesk.ui.platform import external_apps
from photodesk.ui.style import theme

if TYPE_CHECKING:
    from photodesk.ui.window import MainWindow


def _moves() -> Iterator[Action]:
    def by(step: int, window: "MainWindow", extend: bool) -> None:
        window.session.move(window.session.selection.cursor + step, extend)

    moves: dict[str, Callable[[MainWindow, bool], object]] = {
        "Left": partial(by, -1),
        "Right": partial(by, 1),
        "Up": lambda window, extend: window.central_view.pane.move_lines(-1, extend),
        "Down": lambda window, extend: window.central_view.pane.move_lines(1, extend),
        "PgUp": lambda window, extend: window.central_view.pane.move_pages(-1, extend),
        "PgDown": lambda window, extend: window.central_view.pane.move_pages(1, extend),
        "Home": lambda window, extend: window.session.move(0, extend),
        "End": lambda window, extend: window.session.move(len(window.session.view), extend),
    }

    def action(key: str, extend: bool, kin: tuple[str, str]) -> Action:
        keys = f"Shift+{key}" if extend else key
        return Action(keys, kin[1], (keys,), Scope.PHOTOS, lambda w: moves[key](w, extend), kin, False)

    yield from (action(key, False, ("Arrows Home End PgUp PgDn", tr("Move"))) for key in moves)
    yield from (action(key, True, ("Shift+Arrows", tr("Select while moving"))) for key in moves)


def _rating(stars: int) -> Action:
    title, kin = counted(stars, "star") if stars else tr("No stars"), ("0–5", tr("Rate"))
    return Action(
        f"rate-{stars}",
        title,
        (str(stars),),
        Scope.PHOTOS,
        lambda w: w.session.edit(editing.rate, stars),
        kin,
    )


def _select_event(window: "MainWindow") -> None:
    view = window.session.view
    window.session.choose(view.span(view.section_of(window.session.selection.cursor)))


_WINDOW, _STAGE, _PHOTOS = Scope.WINDOW, Scope.STAGE, Scope.PHOTOS
_REMOVE = tr("Remove from the library, or put back")

# By menu. None is a separator.
# fmt: off
MENUS: dict[str, list[Action | None]] = {
    tr("File"): [
        act("add-folder", tr("Add a folder…"), "Ctrl+O", _WINDOW, lambda w: w.imports.choose_folder()),
        act("add-files", tr("Add files…"), "Ctrl+Shift+O", _WINDOW, lambda w: w.imports.choose_files()),
        act("add-pictures", tr("Add the Pictures folder"), "", _WINDOW, lambda w: w.imports.add_pictures()),
        act("card", tr("Copy from a card…"), "", _WINDOW, lambda w: w.imports.copy_from_card()),
        act("rescan", tr("Look for changes on disk"), "F5", _WINDOW, lambda w: w.maintenance.rescan()),
        act("cancel", tr("Cancel the running job"), "Ctrl+.", _WINDOW, lambda w: w.session.jobs.cancel()),
        None,
        act("export", tr("Export…"), "Ctrl+E", _PHOTOS, lambda w: w.show_export()),
        act("sync", tr("Write sidecars now"), "Ctrl+S", _WINDOW, lambda w: w.maintenance.sync()),
        switch("auto-sync", tr("Keep sidecars up to date"),
               lambda w: w.maintenance.status.mode == SidecarMode.CONTINUOUS,
            lambda w, on: w.maintenance.set_continuous(on)),
        switch("base-names", tr("Name new sidecars photo.xmp, also where not RAW"),
            lambda w: w.maintenance.status.naming == SidecarNaming.BASE,
            lambda w, on: w.maintenance.set_base_names(on)),
        None,
        act("backup", tr("Back up the library"), "", _WINDOW, lambda w: w.backups.back_up()),
        act("second-place", tr("Keep backups in a second place…"), "", _WINDOW,
            lambda w: w.backups.choose_second_place()),
        act("restore", tr("Restore a backup…"), "", _WINDOW, lambda w: w.show_backups()),
        act("library", tr("Open a library…"), "", _WINDOW, lambda w: w.library_wanted.emit()),
        act("demo", tr("Open the demo"), "", _WINDOW, lambda w: w.demo_wanted.emit()),
        None,
        act("quit", tr("Quit"), "Ctrl+Q", _WINDOW, lambda w: w.quit_wanted.emit()),
    ],
    tr("Edit"): [
        act("undo", tr("Undo"), "Ctrl+Z", _WINDOW, lambda w: w.summarizer.step(back=True)),
        act("redo", tr("Redo"), "Ctrl+Shift+Z Ctrl+Y", _WINDOW, lambda w: w.summarizer.step(back=False)),
        None,
        act("select-all", tr("Select all"), "Ctrl+A", _PHOTOS,
            lambda w: w.session.choose(range(len(w.session.view)))),
        act("select-event", tr("Select the event"), "E", _PHOTOS, _select_event),
        *_moves(),
        None,
        act("preferences", tr("Preferences…"), "Ctrl+,", _WINDOW, lambda w: w.show_preferences()),
    ],
    tr("Photo"): [
        act("name", tr("Name people"), "N T", _PHOTOS, lambda w: w.central_view.name_people()),
        act("done", tr("Mark as fully named"), "", _PHOTOS, lambda w: w.session.edit(tagging.finish)),
        act("not-done", tr("Mark as not fully named"), "", _PHOTOS, lambda w: w.session.edit(tagging.reopen)),
        None,
        *map(_rating, range(6)),
        act("reject", tr("Reject, or take that back"), "X", _PHOTOS,
            lambda w: w.session.edit(editing.toggle_rejected)),
        None,
        act("caption", tr("Caption…"), "C", _PHOTOS, lambda w: w.editor.caption()),
        act("keyword", tr("Keywords…"), "K", _PHOTOS, lambda w: w.editor.labels(Label.KEYWORD)),
        act("album", tr("Albums…"), "A", _PHOTOS, lambda w: w.editor.labels(Label.ALBUM)),
        act("turn-right", tr("Rotate right"), "R ]", _PHOTOS, lambda w: w.session.edit(editing.rotate, 1)),
        act("turn-left", tr("Rotate left"), "Shift+R [", _PHOTOS,
            lambda w: w.session.edit(editing.rotate, -1)),
        None,
        act("play", tr("Play the video"), "P", _PHOTOS, lambda w: external_apps.play(w.session)),
        act("reveal", tr("Show in the file manager"), "Ctrl+R", _PHOTOS,
            lambda w: external_apps.reveal(w.session)),
        None,
        act("hide", tr("Hide, or unhide"), "H", _PHOTOS,
            lambda w: w.session.reshape(editing.toggle_hidden)),
        Action("remove", tr("Remove from the album, the summary or else the library"), ("Del",), _PHOTOS,
            lambda w: w.remove(), title_now=lambda w: w.removal_title() or _REMOVE),
        Action("remove-everywhere", _REMOVE, ("Ctrl+Del",), _PHOTOS,
            lambda w: w.session.reshape(editing.toggle_removed),
            title_now=lambda w: _REMOVE if w.removal_title() else ""),
        act("trash", tr("Move the files to the trash…"), "Shift+Del", _PHOTOS,
            lambda w: ask_to_trash(w.session, w.banners, only_extra=False)),
        act("trash-extra", tr("Move extra copies to the trash…"), "", _PHOTOS,
            lambda w: ask_to_trash(w.session, w.banners, only_extra=True)),
    ],
    tr("Organize"): [
        act("date", tr("Set the date and time…"), "D", _PHOTOS, lambda w: w.editor.date()),
        act("shift", tr("Shift the time…"), "Shift+D", _PHOTOS, lambda w: w.editor.shift()),
        act("clock", tr("Match two cameras' clocks…"), "", _PHOTOS, lambda w: w.editor.clock()),
        None,
        act("position", tr("Set the position…"), "L", _PHOTOS, lambda w: w.editor.position()),
        act("accept-position", tr("Take the position of neighbouring photos"), "", _PHOTOS,
            lambda w: w.session.edit(editing.accept_proposals, stacks=True)),
        act("track", tr("Load a GPX track…"), "", _WINDOW, lambda w: w.editor.choose_tracks()),
        act("name-place", tr("Name the place…"), "Shift+L", _PHOTOS, lambda w: w.editor.place_name()),
        None,
        act("rename-event", tr("Name the event…"), "F2", _PHOTOS, lambda w: w.editor.rename_event()),
        act("make-event", tr("Make an event of the selection…"), "Ctrl+G", _PHOTOS,
            lambda w: w.editor.make_event()),
        act("event-type", tr("Set the event's type…"), "", _PHOTOS, lambda w: w.editor.event_type()),
        act("merge", tr("Merge events"), "J", _PHOTOS, lambda w: w.session.reshape(editing.merge_events)),
        act("split", tr("Start a new event here"), "Shift+J", _PHOTOS,
            lambda w: w.session.reshape(editing.split_event)),
        act("regroup", tr("Group by time again"), "", _PHOTOS, lambda w: w.session.reshape(editing.regroup)),
        act("cover", tr("Use as the cover"), "Shift+C", _PHOTOS, lambda w: w.person.cover()),
        None,
        act("rename-album", tr("Rename or delete the album…"), "", _WINDOW,
            lambda w: w.editor.rename_label(Label.ALBUM)),
        act("rename-keyword", tr("Rename or delete the keyword…"), "", _WINDOW,
            lambda w: w.editor.rename_label(Label.KEYWORD)),
        act("save-search", tr("Save this search…"), "Ctrl+D", _WINDOW, lambda w: w.editor.save_search()),
        act("forget-search", tr("Forget a saved search…"), "", _WINDOW, lambda w: w.editor.forget_search()),
    ],
    tr("People"): [
        act("people", tr("All people"), "Ctrl+3", _WINDOW, lambda w: w.session.open_page("people")),
        act("likely-photos", tr("Review photos that this person is probably in"), "V", _STAGE,
            lambda w: w.person.review()),
        None,
        act("faces", tr("Name faces in groups"), "Ctrl+4", _WINDOW,
            lambda w: w.show_faces(FaceGroups(), "faces")),
        act("mislabelled", tr("Review names that look wrong"), "", _WINDOW,
            lambda w: w.show_faces(Mislabelled(), "mislabelled")),
        None,
        act("rename-person", tr("Rename the person…"), "", _WINDOW, lambda w: w.person.rename()),
        act("nicknames", tr("Nicknames…"), "", _WINDOW, lambda w: w.person.nicknames()),
        act("birth", tr("Birth date…"), "", _WINDOW, lambda w: w.person.birth()),
        act("merge-person", tr("Merge with another person…"), "", _WINDOW, lambda w: w.person.merge()),
        act("hide-person", tr("Hide the person, or show them again"), "", _WINDOW, lambda w: w.person.hide()),
    ],
    tr("Summary"): [
        act("summarize", tr("Summarize, or stop"), "U", _PHOTOS, lambda w: w.summarizer.toggle()),
        act("overview", tr("Years and trips"), "Ctrl+5", _WINDOW, lambda w: w.session.open_page("overview")),
        None,
        act("alternatives", tr("Compare alternatives"), "Shift+U", _PHOTOS, lambda w: w.summarizer.compare()),
        act("save-summary", tr("Save the summary as an album…"), "", _PHOTOS, lambda w: w.summarizer.save()),
        act("play-summary", tr("Play the summary"), "", _PHOTOS,
            lambda w: w.summarizer.with_picks("slideshow")),
        act("export-summary", tr("Export the summary…"), "", _PHOTOS,
            lambda w: w.summarizer.with_picks("export")),
        act("grow-album", tr("Add the best new photos to the album"), "", _WINDOW,
            lambda w: w.summarizer.grow_album()),
        None,
        act("owner", tr("Say who took the photos…"), "", _PHOTOS, lambda w: w.editor.owner()),
        act("social", tr("Load likes, comments and friends…"), "", _WINDOW, lambda w: w.editor.load_social()),
    ],
    tr("Analysis"): [
        act("find-faces", tr("Find faces…"), "", _WINDOW, lambda w: w.analysis.offer(FACES)),
        act("find-scenes", tr("Search by description…"), "", _WINDOW, lambda w: w.analysis.offer(SCENES)),
        switch("pause", tr("Pause the analysis"), lambda w: w.analysis.paused,
            lambda w, on: w.analysis.pause(on)),
        None,
        act("face-folder", tr("Take the face model from a folder…"), "", _WINDOW,
            lambda w: w.analysis.from_folder(FACES)),
        act("scene-folder", tr("Take the scene model from a folder…"), "", _WINDOW,
            lambda w: w.analysis.from_folder(SCENES)),
        None,
        act("forget-faces", tr("Delete all face data…"), "", _WINDOW, lambda w: w.analysis.forget(FACES)),
        act("forget-scenes", tr("Delete all scene data…"), "", _WINDOW, lambda w: w.analysis.forget(SCENES)),
    ],
    tr("View"): [
        act("open", tr("Open or close the viewer"), "Return Enter Space", _PHOTOS,
            lambda w: w.central_view.toggle_viewer()),
        act("back", tr("Go back"), "Esc", _STAGE, lambda w: w.central_view.go_back()),
        act("larger", tr("Zoom in"), "+ =", _PHOTOS, lambda w: w.central_view.pane.zoom(1)),
        act("smaller", tr("Zoom out"), "-", _PHOTOS, lambda w: w.central_view.pane.zoom(-1)),
        act("stack", tr("Open or close the stack"), "G", _PHOTOS, lambda w: w.session.toggle_stack()),
        switch("stacks", tr("Show stacks as one photo"), lambda w: w.session.arrangement.stacked,
               lambda w, on: w.session.rearrange(Arrangement(on))),
        act("full-screen", tr("Full screen"), "F F11", _PHOTOS, lambda w: w.presenter.toggle()),
        act("slideshow", tr("Play or pause a slideshow"), "Shift+P", _PHOTOS, lambda w: w.presenter.play()),
        None,
        act("search", tr("Search"), "Ctrl+F /", _WINDOW, lambda w: w.toolbar.search.begin()),
        act("looks", tr("Search the pictures for these words"), "Ctrl+L", _WINDOW,
            lambda w: w.search_scenes(as_description(w.session.query))),
        act("like", tr("More like this"), "O", _PHOTOS,
            lambda w: w.search_scenes(f"like:{w.session.selection.current}")),
        act("all", tr("All photos"), "Ctrl+1", _WINDOW, lambda w: w.session.search("")),
        act("to-name", tr("Photos to name"), "Ctrl+2", _WINDOW, lambda w: w.session.search(TO_NAME)),
        act("duplicates", tr("Duplicates"), "", _WINDOW, lambda w: w.session.search("is:duplicate")),
        act("sidebar", tr("Go to the sidebar"), "S", _STAGE, lambda w: w.sidebar.setFocus()),
        act("to-map", tr("Go to the map"), "Shift+M", _STAGE, lambda w: w.go_to(w.map)),
        act("to-timeline", tr("Go to the timeline"), "Y", _STAGE, lambda w: w.go_to(w.timeline)),
        Action("photos", tr("Go to the photos"), (), _WINDOW,
            lambda w: w.central_view.take_focus(), listed=False),
        None,
        act("info", tr("Show or hide info"), "I", _STAGE, lambda w: w.toggle(w.info)),
        act("map", tr("Show or hide the map"), "M", _STAGE, lambda w: w.toggle(w.map)),
        act("timeline", tr("Show or hide the timeline"), "Shift+Y", _STAGE, lambda w: w.toggle(w.timeline)),
        switch("streets", tr("Street maps from the internet"), lambda w: bool(w.map.streets),
               lambda w, on: w.map.ask_for_streets(on)),
        act("theme", tr("Switch light and dark"), "", _WINDOW, lambda w: theme.switch()),
    ],
    tr("Help"): [
        act("palette", tr("All commands"), "Ctrl+K", _WINDOW, lambda w: w.show_palette()),
        act("keys", tr("All keys"), "? F1", _WINDOW, lambda w: w.show_keys()),
    ],
}
# fmt: on
SECTIONS = {**MENUS, **PANE_KEYS}
ACTIONS = {action.name: action for section in SECTIONS.values() for action in section if action}


def key_lines(section: str) -> list[tuple[list[str], str]]:
    """The keys and the title of each line that a key sheet gives this section."""
    lines = {
        action.family[1] if action.family else action.title: action.family[0].split()
        if action.family
        else key_names(action)
        for action in SECTIONS[section]
        if action and action.keys
    }
    return [(keys, title) for title, keys in lines.items()]
