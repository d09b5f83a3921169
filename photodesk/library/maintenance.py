"""This public module makes and restores backups, checks the library, and moves files to the trash."""

from photodesk.library.core.backups import (
    AUTOMATIC,
    back_up,
    backup_in_folder,
    backup_to_restore,
    damaged,
    list_backups,
    mirror_backups,
    newest_sound_backup,
    restore,
)
from photodesk.library.core.health import check_health
from photodesk.library.core.second_place import (
    choose_second_place,
    chosen_second_place,
    decline_second_place,
    second_place_warning,
    shares_disk,
)
from photodesk.library.edits.trashing import TrashPlan, TrashReport, plan_trash, trash

__all__ = [
    "AUTOMATIC",
    "TrashPlan",
    "TrashReport",
    "back_up",
    "backup_in_folder",
    "backup_to_restore",
    "check_health",
    "choose_second_place",
    "chosen_second_place",
    "damaged",
    "decline_second_place",
    "list_backups",
    "mirror_backups",
    "newest_sound_backup",
    "plan_trash",
    "restore",
    "second_place_warning",
    "shares_disk",
    "trash",
]
