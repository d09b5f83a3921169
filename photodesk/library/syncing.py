"""This public module keeps XMP sidecars up to date."""

from photodesk.library.core.reports import SyncReport
from photodesk.library.sidecars.syncing import (
    SidecarMode,
    SidecarStatus,
    set_sidecar_mode,
    set_sidecar_naming,
    sidecar_status,
    sync,
)

__all__ = [
    "SidecarMode",
    "SidecarStatus",
    "SyncReport",
    "set_sidecar_mode",
    "set_sidecar_naming",
    "sidecar_status",
    "sync",
]
