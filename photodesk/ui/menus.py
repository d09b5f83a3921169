"""This is the one table of actions, which feeds the menus, the palette, the key sheet and the manual.

An action is declared in the `ACTIONS` at the foot of its owner's module. Here it gets its place, by name.
"""

from photodesk.model.i18n import tr
from photodesk.ui.actions import dispatch
from photodesk.ui.actions.table import SEPARATOR, ActionTable
from photodesk.ui.controllers import (
    adding,
    analysis,
    application,
    backups,
    culling,
    editor,
    exporting,
    file_actions,
    filing,
    layout,
    maintenance,
    memories,
    navigation,
    person_editor,
    photo_edits,
    presenter,
    printing,
    sharing,
    summarizer,
    undo,
)
from photodesk.ui.panes import central_view
from photodesk.ui.panes.bars import filters
from photodesk.ui.panes.board import widget as board
from photodesk.ui.panes.compare import page as compare
from photodesk.ui.panes.crop import page as crop
from photodesk.ui.panes.info import widget as info
from photodesk.ui.panes.map import widget as map_pane
from photodesk.ui.panes.pages import groups
from photodesk.ui.panes.popup import widget as popup
from photodesk.ui.panes.search import widget as search
from photodesk.ui.panes.timeline import widget as timeline
from photodesk.ui.panes.viewer import faces, playback
from photodesk.ui.panes.viewer import widget as viewer

_OWNER_MODULES = (
    adding,
    analysis,
    application,
    backups,
    board,
    central_view,
    compare,
    crop,
    culling,
    info,
    printing,
    sharing,
    dispatch,
    editor,
    exporting,
    faces,
    file_actions,
    filing,
    filters,
    groups,
    layout,
    maintenance,
    map_pane,
    memories,
    navigation,
    person_editor,
    photo_edits,
    playback,
    popup,
    presenter,
    search,
    summarizer,
    timeline,
    undo,
    viewer,
)


def _groups(*groups: str) -> list[str]:
    """Each group is some names with spaces between them, and a separator comes between two groups."""
    return f" {SEPARATOR} ".join(groups).split()


_MENUS = {
    tr("File"): _groups(
        "add-folder add-files add-pictures add-catalog copy-out card rescan cancel",
        "export make-book make-movie make-page print",
        "sync auto-sync base-names",
        "backup second-place restore library demo",
        "quit",
    ),
    tr("Edit"): _groups("undo redo", "copy", "select-all select-event move extend", "preferences"),
    tr("Photo"): _groups(
        "name done not-done strangers",
        "rate-0 rate-1 rate-2 rate-3 rate-4 rate-5 reject favourite",
        "title caption keyword album",
        "hide remove remove-everywhere trash trash-extra",
    ),
    tr("Tools"): _groups(
        "crop turn-right turn-left flip repair revert",
        "compare similar all-similar merge-copies merge-all-copies",
        "play open-with reveal metadata",
    ),
    tr("Organize"): _groups(
        "date shift clock",
        "position accept-position track name-place",
        "rename-event make-event event-type merge split regroup cover",
        "new-album new-album-folder rename-album move-album earlier later",
        "rename-keyword move-keyword save-search forget-search",
    ),
    tr("People"): _groups(
        "people likely-photos person-faces",
        "faces groups mislabelled ignored",
        "rename-person nicknames birth merge-person hide-person",
    ),
    tr("Summary"): _groups(
        "summarize overview keep-out",
        "alternatives save-summary play-summary export-summary grow-album",
        "owner social forget-taste",
    ),
    tr("Analysis"): _groups(
        "find-faces find-scenes pause", "face-folder scene-folder", "forget-faces forget-scenes"
    ),
    tr("View"): _groups(
        "open stack stacks full-screen slideshow",
        "larger smaller zoom-to-years zoom-to-months zoom-to-events",
        "sort filter-stars filter-favourites filter-kind",
        "info map full-map timeline filmstrip streets theme",
    ),
    tr("Go"): _groups(
        "back search looks like", "all to-name albums duplicates", "sidebar to-map to-timeline photos"
    ),
    tr("Help"): _groups("palette keys"),
}

# These keys work in one pane only, and show in the key sheet but in no menu.
_PANE_KEYS = {
    tr("On the map"): _groups("map-pan map-in map-out map-fit map-filter map-clear map-place map-leave"),
    tr("On the timeline"): _groups(
        "time-jump time-mark time-in time-out time-fit time-filter time-undated time-clear time-leave"
    ),
    tr("In the name popup"): _groups(
        "pick take add-person accept repeat not-here previous next higher lower popup-face close-popup"
    ),
    tr("In a review"): _groups(
        "review-move review-ends toggle drop-rest choose-all"
        " confirm confirm-as name-group skip split-group ignore"
    ),
    tr("Among the unnamed groups"): _groups(
        "group-move group-name group-guess group-open group-merge group-ignore"
    ),
    tr("In a summary"): _groups("pin leave-out swap fewer more"),
    tr("In a slideshow"): _groups("pause-slideshow"),
    tr("In the viewer"): _groups("actual-size seek mute viewer-face remove-box boxes"),
    tr("While comparing"): _groups(
        "compare-move keep next-set previous-set compare-rate compare-reject compare-favourite"
        " compare-in compare-out compare-actual compare-pan"
    ),
    tr("While cropping"): _groups(
        "crop-move crop-resize straighten crop-shape crop-turn-shape crop-rotate crop-flip crop-repair"
        " crop-reset crop-done"
    ),
}

TABLE = ActionTable((module.ACTIONS for module in _OWNER_MODULES), _MENUS, _PANE_KEYS)
