"""Long jobs return these reports, which say what was done and which files gave trouble."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from photodesk.library.core.jobs import Cancelled
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Problem
from photodesk.model.text import listed, shown


@dataclass
class Report:
    skipped: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)  # These files could be used only in part.
    corrected: list[Problem] = field(default_factory=list)  # Another program changed these photos.
    cancelled: bool = False
    failure: str | None = None

    def parts(self) -> list[str]:
        """Return the phrases, such as "3 photos added", with which the summary begins."""
        raise NotImplementedError

    def summary(self) -> str:
        parts = self.parts()
        if self.skipped:
            parts.append(tr("{} skipped", counted(len(self.skipped), "file")))
        text = ", ".join(parts) + "."
        if self.cancelled or self.failure:
            text = tr("Stopped: {}", text)
        if self.corrected:
            amount = counted(len({each.path for each in self.corrected}), "photo")
            text += tr(" {} followed changes made in another program; undo takes that back.", amount)
        return text

    def problems(self) -> dict[str, list[Problem]]:
        """Return the lists of files, by the names of their fields."""
        return {"skipped": self.skipped, "warnings": self.warnings, "corrected": self.corrected}

    def fields(self) -> dict[str, Any]:
        """Return everything in the report that is of use to a script."""
        return dict(vars(self))

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Catch whatever ends the job early, and record it in the report beside what was done until then."""
        try:
            yield
        except Cancelled:
            self.cancelled = True
        except PhotodeskError as error:
            self.failure = str(error)
        except OSError as error:
            self.failure = f"{cause(error)}."
            if error.filename:
                self.failure = f"{shown(error.filename)}: {self.failure}"


@dataclass
class ImportReport(Report):
    added: int = 0
    updated: int = 0
    already_there: int = 0
    copied: int = 0
    removed: int = 0  # The user had removed this many of those that were already there.
    missing: int = 0  # This scan could no longer find this many photos.
    lost_folders: list[Path] = field(default_factory=list)  # These added folders held the missing photos.
    found_again: list[Path] = field(default_factory=list)  # Added folders have moved to these places.
    names: Counter[str] = field(default_factory=Counter)  # The keys are the sources of metadata.
    albums: set[str] = field(default_factory=set)  # Photos came into these.
    remarks: list[str] = field(default_factory=list)  # These say what of a catalog could not come in.
    catalogs: list[Path] = field(default_factory=list)  # These lie in the added folders, and were not read.

    def fields(self) -> dict[str, Any]:
        return super().fields() | {"albums": sorted(self.albums)}

    def include(self, batch: "ImportReport") -> None:
        self.added += batch.added
        self.updated += batch.updated
        self.already_there += batch.already_there
        self.names += batch.names
        self.albums |= batch.albums
        self.warnings += batch.warnings
        self.corrected += batch.corrected

    def parts(self) -> list[str]:
        rest = {tr("copied and verified"): self.copied, tr("updated"): self.updated}
        rest |= {tr("already there"): self.already_there, tr("missing"): self.missing}
        return [
            tr("{} added", counted(self.added, "photo")),
            *(f"{n:,} {what}" for what, n in rest.items() if n),
        ]

    def summary(self) -> str:
        sources = listed([tr("{0:,} in {1}", count, source) for source, count in self.names.most_common()])
        text = super().summary()
        if sources:
            text += tr(" Names found: {}.", sources)
        if self.albums:
            text += tr(" Found {}.", counted(len(self.albums), "album"))
        text += "".join(f" {remark}" for remark in self.remarks)
        for catalog in self.catalogs[:3]:
            text += tr(
                " {} is another program's catalog. Add it by itself for its photos and names.", shown(catalog)
            )
        if self.removed:
            text += tr(" {:,} that you removed earlier can be put back from To tidy > Removed.", self.removed)
        for folder in self.found_again[:3]:
            text += tr(" A folder that had moved was found again at {}.", shown(folder))
        for folder in self.lost_folders[:3]:
            text += tr(" {} is unplugged or has moved. Its photos keep their names.", shown(folder))
        return text


@dataclass
class SyncReport(Report):
    written: int = 0
    pending: int = 0

    def parts(self) -> list[str]:
        parts = [tr("{} written", counted(self.written, "sidecar"))]
        if self.pending:
            parts.append(tr("{} still pending", counted(self.pending, "photo")))
        return parts


@dataclass
class ExportReport(Report):
    copies: list[str] = field(default_factory=list)

    def parts(self) -> list[str]:
        return [tr("{} made", counted(len(self.copies), "copy", "copies"))]


class DocumentReport(ExportReport):
    def parts(self) -> list[str]:
        return [tr("Made {}", shown(Path(made).name)) for made in self.copies] or [tr("Nothing was made")]
