"""These commands check a library, back it up and restore it."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from photodesk.cli import menu_entry
from photodesk.cli.commands.common import (
    WAIT_FOR_WRITER_SECONDS,
    Command,
    reading,
    warn_about_second_place,
)
from photodesk.cli.output import emit, warn
from photodesk.library import maintenance, syncing
from photodesk.library.opening import Library
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted
from photodesk.model.text import shown


def _check(library: Library, options: Namespace) -> None:
    found = maintenance.check_health(library)
    counts = (
        f"{counted(found.photos, 'photo')}, {counted(found.thumbnails, 'thumbnail')},"
        f" {counted(found.names, 'name')} of {counted(found.people, 'person', 'people')}"
    )
    emit(options.json, asdict(found), "; ".join(found.faults) or f"The library is sound: {counts}.")
    if found.faults:
        raise maintenance.damaged(library.folder, found.faults[0])
    warn_about_second_place(library.folder)
    if found.names and library.call(syncing.sidecar_status).needs_second_place:
        warn(
            "Its names are on one disk only. 'photodesk backup --second-place DIR' keeps them on another too."
        )


def _declare_backup(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="default: the library's backups")
    also = parser.add_mutually_exclusive_group()
    also.add_argument(
        "--second-place", type=Path, metavar="DIR", help="from now on also keep backups here, on another disk"
    )
    also.add_argument("--no-second-place", action="store_true", help="stop keeping backups there")


def _backup(library: Library, options: Namespace) -> None:
    if options.second_place:
        chosen = maintenance.choose_second_place(library.folder, options.second_place)
        if maintenance.shares_disk(library.folder, chosen):
            warn(f"warning: {shown(chosen)} is on the library's own disk, and would be lost with it")
    elif options.no_second_place:
        maintenance.decline_second_place(library.folder)
    path = maintenance.back_up(library.folder, options.folder and options.folder.expanduser().absolute())
    is_mirrored = maintenance.mirror_backups(library.folder)
    second = maintenance.chosen_second_place(library.folder)
    if second and not is_mirrored:
        unplugged = f"the second place {shown(second)} cannot be reached now; it will catch up"
        warn(f"warning: {maintenance.second_place_warning(library.folder) or unplugged}")
    emit(options.json, {"backup": path, "second_place": second}, f"Backed up to {shown(path)}.")


def _declare_restore(parser: ArgumentParser) -> None:
    parser.add_argument(
        "backup",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a backup or a folder of them; default: your last backup or, after damage, the newest sound one",
    )
    parser.add_argument("--list", action="store_true", help="only print the backups")
    parser.add_argument("--empty", action="store_true", help="start with an empty library instead")


def _restore(folder: Path, options: Namespace) -> None:
    folder = folder.expanduser().resolve()
    if options.list:
        for backup in maintenance.list_backups(folder):
            fields = {"backup": str(backup.path), "made": backup.made.isoformat(), "kind": backup.kind}
            emit(options.json, fields, f"{backup.made_text}\t{shown(backup.path)}")
        return
    chosen = _backup_asked_for(folder, options)
    earlier_place = maintenance.chosen_second_place(folder)
    aside = maintenance.restore(folder, chosen, WAIT_FOR_WRITER_SECONDS)
    sentences = [f"Restored {shown(chosen)}." if chosen else "The library is now empty."]
    if aside:
        sentences.append(f"The one before is in {shown(aside)}.")
    if earlier_place and not chosen:
        sentences.append(f"The earlier backups stay in {shown(earlier_place)}.")
    outcome = {"backup": chosen and str(chosen), "set_aside": aside and str(aside)}
    emit(options.json, outcome, " ".join(sentences))
    if chosen and not options.backup:
        _mention_newer_backup(folder, chosen)


def _backup_asked_for(folder: Path, options: Namespace) -> Path | None:
    """Return the file to restore, or None for an empty library."""
    if options.empty and options.backup:
        raise PhotodeskError("Give a backup or --empty, not both.")
    if options.empty:
        return None
    if options.backup:
        given: Path = options.backup.expanduser()
        return maintenance.backup_in_folder(folder, given) if given.is_dir() else given
    if usual := maintenance.backup_to_restore(folder):
        return usual.path
    raise PhotodeskError(f"The library {shown(folder)} has no sound backup.")


def _mention_newer_backup(folder: Path, restored: Path) -> None:
    newest = maintenance.newest_sound_backup(folder)
    if newest and newest.path.name != restored.name:
        warn(
            f"That was the last backup that you made. There is a newer {newest.kind} one of"
            f" {newest.made_text}; to have that, restore {shown(newest.path)}"
        )


def _install(folder: Path, options: Namespace) -> None:
    if options.remove:
        menu_entry.uninstall()
        emit(options.json, {"entry": None}, "photodesk is out of the menu. Your library is untouched.")
    else:
        emit(options.json, {"entry": str(menu_entry.install())}, "photodesk is in the menu.")


COMMANDS = {
    "install": Command(
        "put photodesk into the desktop's menu",
        _install,
        lambda parser: parser.add_argument("--remove", action="store_true", help="take it out again"),
    ),
    "check": Command("verify the library and print its counts", reading(_check)),
    "backup": Command("copy the library's database", reading(_backup), _declare_backup),
    "restore": Command("set the library aside and put back a backup", _restore, _declare_restore),
}
