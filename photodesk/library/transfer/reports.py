"""How a job went."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from photodesk.library.jobs import Cancelled
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.photo import Problem
from photodesk.model.text import listed, shown
from photodesk.model.words import counted, tr


@dataclass
class Report:
    skipped: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)  # it worked, but not for all of the file
    cancelled: bool = False
    failure: str | None = None

    def parts(self) -> list[str]:
        raise NotImplementedError

    def summary(self) -> str:
        parts = self.parts() + [tr("{} skipped", counted(len(self.skipped), "file"))] * bool(self.skipped)
        return tr("Stopped: ") * bool(self.cancelled or self.failure) + ", ".join(parts) + "."

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Whatever ends the job early goes into the report, with what was done until then."""
        try:
            yield
        except Cancelled:
            self.cancelled = True
        except PhotodeskError as error:
            self.failure = str(error)
        except OSError as error:
            self.failure = (f"{shown(error.filename)}: " if error.filename else "") + f"{cause(error)}."


@dataclass
class ImportReport(Report):
    added: int = 0
    updated: int = 0
    already_there: int = 0
    copied: int = 0
    removed: int = 0  # of those already there
    missing: int = 0  # photos that this scan lost sight of
    lost_folders: list[Path] = field(default_factory=list)  # that the user added, and that those were in
    names: Counter[str] = field(default_factory=Counter)  # by source

    def parts(self) -> list[str]:
        rest = {tr("copied and verified"): self.copied, tr("updated"): self.updated}
        rest |= {tr("already there"): self.already_there, tr("missing"): self.missing}
        return [
            tr("{} added", counted(self.added, "photo")),
            *(f"{n:,} {what}" for what, n in rest.items() if n),
        ]

    def summary(self) -> str:
        sources = listed([tr("{0:,} in {1}", count, source) for source, count in self.names.most_common()])
        removed = tr(" {:,} that you removed earlier can be put back from To tidy > Removed.", self.removed)
        return (
            super().summary()
            + tr(" Names found: {}.", sources) * bool(sources)
            + removed * bool(self.removed)
            + "".join(
                tr(" {} is unplugged or has moved. Its photos keep their names.", shown(folder))
                for folder in self.lost_folders[:3]
            )
        )


@dataclass
class SyncReport(Report):
    written: int = 0
    pending: int = 0

    def parts(self) -> list[str]:
        waiting = [tr("{} still pending", counted(self.pending, "photo"))] * bool(self.pending)
        return [tr("{} written", counted(self.written, "sidecar")), *waiting]


@dataclass
class ExportReport(Report):
    copies: list[str] = field(default_factory=list)

    def parts(self) -> list[str]:
        return [tr("{} made", counted(len(self.copies), "copy", "copies"))]
