"""The trash sheet shows which files would go and which would stay, and asks for confirmation."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from photodesk.library.maintenance import TrashPlan, TrashReport, plan_trash, trash
from photodesk.model.i18n import counted, tr
from photodesk.model.text import shown
from photodesk.ui.controllers.job_reports import show_report
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.session.session import Session
from photodesk.ui.style.sheet import Sheet
from photodesk.ui.style.widgets import MOST_ROWS, label, text_table


def ask_to_trash(session: Session, banners: Banners, only_extra: bool) -> None:
    """Plan the trashing of the selected photos' files, and show the plan."""

    def planned(plan: TrashPlan) -> None:
        if plan.removals:
            TrashSheet(plan, only_extra, session, banners).open()
        elif plan.refused:
            show_report(TrashReport(skipped=plan.refused), "trash", session, banners)
        elif only_extra:
            session.status_message.emit(tr("These photos have no extra copies."))
        else:
            session.status_message.emit(tr("These photos have no files."))

    session.jobs.start(
        partial(plan_trash, session.library, session.selection.ids, only_extra), planned, quiet=True
    )


class TrashSheet(Sheet):
    def __init__(self, plan: TrashPlan, only_extra: bool, session: Session, banners: Banners) -> None:
        rows: list[tuple[str, Path]] = []
        for removal in plan.removals:
            if removal.staying:
                rows.append((tr("Stays"), removal.staying))
            rows += [(tr("Trash"), path) for path in removal.files]
        rows += [(tr("Stays: {}", cause), path) for path, cause in plan.refused]
        self.table = _table(rows)
        if only_extra:
            text = tr("One copy of each photo stays, with all its names and edits.")
        else:
            text = tr("The photos also leave the library.")
        parts: list[QWidget] = [
            label(tr("{} Undo does not bring files back; the system's trash does.", text), wrap=True),
            self.table,
        ]
        if len(rows) > MOST_ROWS:
            parts.append(label(tr("and {:,} more", len(rows) - MOST_ROWS), "caption"))
        done = partial(show_report, topic="trash", session=session, banners=banners)
        super().__init__(
            banners.window(),
            tr("Move {} to the trash?", counted(sum(len(each.files) for each in plan.removals), "file")),
            tr("Move to trash"),
            lambda: session.jobs.start(partial(trash, session.library, plan), done),
            *parts,
        )
        self.cancel.setDefault(True)  # An Enter that is typed ahead must not confirm.
        self.cancel.setFocus()
        self.resize(760, 420)


def _table(rows: list[tuple[str, Path]]) -> QTreeWidget:
    cells = [[fate, shown(path.name), shown(path.parent)] for fate, path in rows]
    table = text_table([tr("What happens"), tr("File"), tr("Folder")], cells)
    bold = table.font()
    bold.setBold(True)
    for at in range(table.topLevelItemCount()):
        item: QTreeWidgetItem | None = table.topLevelItem(at)
        if item and item.text(0) != tr("Trash"):
            item.setFont(0, bold)
    return table
