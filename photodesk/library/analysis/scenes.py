"""What the scene model's embeddings say: how well a description fits, and what kind of photo each is."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.library.analysis import models
from photodesk.library.analysis.models import SCENES
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.derived import Update
from photodesk.media.decoding.processes import PARALLEL
from photodesk.model.arrays import Floats, Ints, Mask, position_in
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.resources import read_toml
from photodesk.vision.scene_model import SceneModel

SAME_KIND = 0.72  # cosine between two pictures
MOST_ALIKE = 200
LEAST_LOG_ODDS = -6.5  # that a description is a photo's caption
BELOW_BEST = 7  # in log odds
CONFIDENT = 0.6
_CHUNK = 4096


@cache
def prompts() -> dict[str, dict[str, list[str]]]:
    told = read_toml("prompts.toml")
    lists = [
        some for section in told.values() for some in (section.values() if isinstance(section, dict) else [0])
    ]
    if not all(
        isinstance(some, list) and some and all(isinstance(text, str) for text in some) for some in lists
    ):
        raise PhotodeskError(tr("Each entry of prompts.toml must be a list of texts."))
    if list(told.get("kind", ()))[:3] != ["photo", "document", "screenshot"] or not (
        told.get("scene") and told.get("occasion")
    ):
        raise PhotodeskError(
            tr("prompts.toml needs [scene], [occasion], and a [kind] with photo, document and screenshot.")
        )
    return told


@lru_cache(1)
def _encoder(folder: Path, identity: str) -> Any:
    from photodesk.vision.scenes import TextEncoder

    return TextEncoder(SceneModel.read(folder))


def scan(findings: AnalysisStore, vectors: Floats, end: int) -> Floats:
    """The cosines of these with the records, which are read a block at a time so that memory stays small."""

    def part(first: int, last: int) -> None:
        for block in findings.blocks(first, last):
            found[first : first + len(block)] = (
                block["vector"].astype(np.float32) @ vectors.T * block["step"][:, None]
            )
            first += len(block)

    found, bounds = (
        np.empty((end, len(vectors)), np.float32),
        np.linspace(0, end, PARALLEL + 1).astype(int).tolist(),
    )
    with ThreadPoolExecutor(PARALLEL) as pool:
        list(pool.map(part, bounds[:-1], bounds[1:]))
    return found


class Scenes:
    def __init__(self, findings: AnalysisStore, keys: Ints) -> None:
        self._findings, self._count = findings, len(findings)
        self.record = position_in(findings.columns("key", end=self._count)["key"], keys)  # of each row, or -1
        self._scores: dict[str, Floats] = {}

    def follow(self, update: Update) -> bool:
        """Only a photo's content bears on its embedding."""
        return not len(update.rekeyed)

    def vectors(self, rows: Ints) -> Floats:
        """Zero where a photo has not been looked at."""
        found = self._findings.take(self.record[rows].clip(0))
        return np.asarray(found["vector"] * (found["step"] * (self.record[rows] >= 0))[:, None], np.float32)

    def matching(self, text: str) -> Floats:
        """Above 0 only where the description fits, and better than no description does."""
        if text not in self._scores:
            odds, plain = self._by_row(
                self._log_odds(
                    scan(
                        self._findings,
                        np.array([self._embed(f"a photo of {text}"), self._prompts[0]]),
                        self._count,
                    )
                )
            ).T
            fitting = (odds - max(LEAST_LOG_ODDS, odds.max(initial=-99) - BELOW_BEST)).clip(0) * (
                odds > plain
            )
            self._scores = dict(list(self._scores.items())[-3:]) | {text: fitting}
        return self._scores[text]

    def like(self, row: int) -> Floats:
        if self.record[row] < 0:
            raise PhotodeskError(tr("The scene model has not looked at this photo yet."))
        if (key := f"\0{row}") not in self._scores:
            cosine = self._by_row(scan(self._findings, self.vectors(np.array([row])), self._count))[:, 0]
            floor = max(SAME_KIND, np.sort(cosine)[-MOST_ALIKE - 1 :][0] if len(cosine) > MOST_ALIKE else 0)
            self._scores = dict(list(self._scores.items())[-3:]) | {key: (cosine - floor).clip(0)}
        return self._scores[key]

    def classes(self, rows: Ints) -> dict[str, Ints]:
        """For each list of prompts, the position of each photo's, or -1 where none is clearly ahead."""
        chunks = np.array_split(rows, len(rows) // _CHUNK + 1)
        odds, found, at = (
            self._log_odds(np.concatenate([self.vectors(some) @ self._prompts.T for some in chunks])),
            {},
            0,
        )
        for section, names in prompts().items():
            sizes = list(map(len, names.values()))
            best = np.maximum.reduceat(odds[:, at : at + sum(sizes)], np.cumsum(sizes) - sizes, axis=1)
            sure = 1 / np.exp(best - best.max(axis=1, keepdims=True)).sum(axis=1) >= CONFIDENT
            found[section], at = (
                np.where(sure & (self.record[rows] >= 0), best.argmax(axis=1), -1),
                at + sum(sizes),
            )
        return found

    @cached_property
    def kind(self) -> Ints:
        return self.classes(np.arange(len(self.record)))["kind"]

    @cached_property
    def _prompts(self) -> Floats:
        """Kept with the findings, so that they need the model only when they change."""
        texts = [text for section in prompts().values() for some in section.values() for text in some]
        kept = self._findings.load("prompts")
        known = dict(zip(kept["texts"].tolist(), kept["vectors"], strict=True)) if kept else {}
        vectors = np.array([known[text] if text in known else self._embed(text) for text in texts])
        if not known.keys() >= set(texts):
            self._findings.save("prompts", {"texts": texts, "vectors": vectors})
        return vectors

    def _embed(self, text: str) -> Floats:
        identity = self._findings.about["model"]
        if not (folder := models.ready(SCENES)) or models.about(SCENES)["model"] != identity:
            raise PhotodeskError(
                tr("The scene model that looked at these photos is gone. Run the analysis again.")
            )
        return np.asarray(_encoder(folder, identity).encode(text))

    def _log_odds(self, cosines: Floats) -> Floats:
        return np.asarray(cosines * self._findings.about["scale"] + self._findings.about["bias"])

    def _by_row(self, of_records: Floats) -> Floats:
        return np.asarray(np.where(self.record[:, None] >= 0, of_records[self.record], -99))


def scenes(state: OpenLibrary) -> Scenes | None:
    def build() -> Scenes | None:
        findings = AnalysisStore(state.folder, SCENES)
        return Scenes(findings, state.index.columns.key) if len(findings) else None

    return state.index.attachments.get(SCENES, build)


def needed(state: OpenLibrary) -> Scenes:
    if not (found := scenes(state)):
        raise PhotodeskError(
            tr(
                "This needs the scene model: choose Analysis > Search by description, or"
                " run 'analyze --scenes'."
            )
        )
    return found


def classes(state: OpenLibrary, rows: Ints) -> dict[str, Ints]:
    """Nothing without the model, since everything else must work."""
    with suppress(PhotodeskError):
        return needed(state).classes(rows)
    return {section: np.full(len(rows), -1) for section in ("kind", "scene", "occasion")}


def of_kind(state: OpenLibrary, name: str) -> Mask:
    with suppress(PhotodeskError):
        return np.asarray(needed(state).kind == list(prompts()["kind"]).index(name))
    return np.zeros(len(state.index.photos), bool)


def embed_prompts(library: Library) -> None:
    """Blocks. The analysis does it, so that no heading waits for it."""
    if len(findings := AnalysisStore(library.folder, SCENES)):
        Scenes(findings, np.empty(0, np.int64)).classes(np.empty(0, int))
