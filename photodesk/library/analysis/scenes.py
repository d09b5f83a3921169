"""This module reads the scene embeddings: how well a description fits, and what kind each photo is."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.catalog.array_files import checksum
from photodesk.engine.names.learned import logistic
from photodesk.library.analysis import models
from photodesk.library.analysis.models import SCENES
from photodesk.library.analysis.records_by_row import RecordsByRow
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.columns import Columns
from photodesk.library.index.update import Update
from photodesk.media.decoding.processes import PARALLEL
from photodesk.model.arrays import Floats, Ints, Mask, Records
from photodesk.model.caching import clear_cached
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.resources import read_toml
from photodesk.vision.scene_model import SceneModel

SAME_KIND = 0.72  # Two pictures are alike when the cosine of their embeddings is above this.
MOST_ALIKE = 200
LEAST_LOG_ODDS = -6.5  # A description must be at least this likely as a photo's caption.
BELOW_BEST = 7  # A match may be this far below the best one, in log odds.
CONFIDENT = 0.6
# People who are small, or in the dark, fit the prompts for someone worse than their surroundings do.
_SOMEONE_BONUS = 4
_ANYONE_SLOPE = 0.8
_CLASSIFIED = "kind", "scene", "occasion"
_CHUNK = 4096
_NO_SCORE = -99  # A photo that has not been analysed gets this, which is below any real score.


@cache
def prompts() -> dict[str, dict[str, list[str]]]:
    """Return the texts of prompts.toml, by section and then by class."""
    sections = read_toml("prompts.toml")
    lists = [
        some
        for section in sections.values()
        for some in (section.values() if isinstance(section, dict) else [0])
    ]
    if not all(
        isinstance(some, list) and some and all(isinstance(text, str) for text in some) for some in lists
    ):
        raise PhotodeskError(tr("Each entry of prompts.toml must be a list of texts."))
    if list(sections.get("kind", ()))[:3] != ["photo", "document", "screenshot"] or not (
        sections.get("scene") and sections.get("occasion")
    ):
        raise PhotodeskError(
            tr("prompts.toml needs [scene], [occasion], and a [kind] with photo, document and screenshot.")
        )
    if list(sections.get("people", ())) != ["someone", "nobody"]:
        raise PhotodeskError(tr("prompts.toml needs [people], with someone and nobody."))
    if list(sections.get("appeal", ())) != ["striking", "dull"]:
        raise PhotodeskError(tr("prompts.toml needs [appeal], with striking and dull."))
    return sections


@lru_cache(1)
def _encoder(folder: Path, identity: str) -> Any:
    from photodesk.vision.scenes import TextEncoder

    return TextEncoder(SceneModel.read(folder))


def scan(store: AnalysisStore, vectors: Floats, end: int) -> Floats:
    """Return the cosine of each record with each vector. Records are read in blocks, to keep memory small."""

    def part(first: int, last: int) -> None:
        for block in store.blocks(first, last):
            found[first : first + len(block)] = (
                block["vector"].astype(np.float32) @ vectors.T * block["step"][:, None]
            )
            first += len(block)

    found = np.empty((end, len(vectors)), np.float32)
    bounds = np.linspace(0, end, PARALLEL + 1).astype(int).tolist()
    with ThreadPoolExecutor(PARALLEL) as pool:
        list(pool.map(part, bounds[:-1], bounds[1:]))
    return found


class Scenes:
    def __init__(self, store: AnalysisStore, columns: Columns) -> None:
        self.store, self._records = store, RecordsByRow(store, columns)
        self._scores: dict[str, Floats] = {}

    def follow(self, update: Update) -> bool:
        if len(update.changed["key"]):
            self._scores = {}
        return self._records.follow(update)

    def read_new_records(self) -> None:
        self._records.read_new_records()
        self._scores = {}
        clear_cached(self)

    def save(self) -> None:
        self._records.save()

    @property
    def record(self) -> Ints:
        """Each row's position in the store, or -1."""
        return self._records.of_row

    def vectors(self, rows: Ints) -> Floats:
        """Return the embeddings of these rows, with zeros for a photo that has not been analysed."""
        found = self.store.take(self.record[rows].clip(0))
        found["step"][self.record[rows] < 0] = 0
        return _vectors(found)

    def products(self, rows: Ints, direction: Floats) -> Floats:
        """Return the product of each embedding with a direction, or NaN. Each is worked out only once."""
        name = f"product {checksum([direction])}"
        return self._records.derived(name, rows, lambda records: _vectors(records) @ direction)

    def appeal(self, rows: Ints) -> Floats:
        """Return the log odds that each picture is striking rather than dull, or NaN."""
        striking, dull = np.split(
            self._prompts[_columns_of("appeal")], [len(prompts()["appeal"]["striking"])]
        )
        direction = (striking.mean(axis=0) - dull.mean(axis=0)) * self.store.about["scale"]
        return self.products(rows, direction)

    def anyone(self, rows: Ints) -> Floats:
        """Return the probability that each picture shows a person, or 1 where that is not known."""
        texts = self._prompts[_columns_of("people")]

        def work(records: Records) -> Floats:
            someone, nobody = self._best_fits(_vectors(records) @ texts.T, "people").T
            return logistic(_ANYONE_SLOPE * (someone + _SOMEONE_BONUS - nobody))

        return np.fmin(self._records.derived(f"anyone {checksum([texts])}", rows, work), 1)

    def matching(self, text: str) -> Floats:
        """Return a score for each photo. It is above 0 only where the text fits better than a neutral one."""
        if text not in self._scores:
            texts = np.array([_embed(self.store, f"a photo of {text}"), self._prompts[0]])
            cosines = scan(self.store, texts, len(self._records))
            odds, neutral = self._by_row(self._log_odds(cosines)).T
            floor = max(LEAST_LOG_ODDS, odds.max(initial=_NO_SCORE) - BELOW_BEST)
            fitting = np.where(odds > neutral, (odds - floor).clip(0), 0)
            self._remember(text, fitting)
        return self._scores[text]

    def like(self, row: int) -> Floats:
        """Return a score for each photo, which is above 0 for those most like the one in this row."""
        if self.record[row] < 0:
            raise PhotodeskError(tr("The scene model has not looked at this photo yet."))
        if (key := f"\0{row}") not in self._scores:
            cosine = self.cosines(row)
            floor = max(SAME_KIND, np.sort(cosine)[-MOST_ALIKE - 1 :][0] if len(cosine) > MOST_ALIKE else 0)
            self._remember(key, (cosine - floor).clip(0))
        return self._scores[key]

    def cosines(self, row: int) -> Floats:
        """Return each photo's similarity to the one in this row, or at most 0 if either is not analysed."""
        return self._by_row(scan(self.store, self.vectors(np.array([row])), len(self._records)))[:, 0]

    def classes(self, rows: Ints) -> dict[str, Ints]:
        """Return each photo's class in each section of the prompts, or -1 where none is clearly ahead."""
        chunks = np.array_split(rows, len(rows) // _CHUNK + 1)
        cosines = np.concatenate([self.vectors(some) @ self._prompts.T for some in chunks])
        return {
            section: np.where(
                self.record[rows] >= 0, self._class(cosines[:, _columns_of(section)], section), -1
            )
            for section in _CLASSIFIED
        }

    def kinds(self) -> Floats:
        """Return every photo's class in the section 'kind', or NaN if it has not been analysed."""
        texts = self._prompts[_columns_of("kind")]
        return self._records.derived(
            f"kind {checksum([texts])}",
            np.arange(len(self.record)),
            lambda records: self._class(_vectors(records) @ texts.T, "kind").astype(np.float32),
        )

    def _class(self, cosines: Floats, section: str) -> Ints:
        best = self._best_fits(cosines, section)
        sure = 1 / np.exp(best - best.max(axis=1, keepdims=True)).sum(axis=1) >= CONFIDENT
        return np.where(sure, best.argmax(axis=1), -1)

    def _remember(self, key: str, scores: Floats) -> None:
        """Keep the scores of the last four searches, which a query asks for several times."""
        self._scores = dict(list(self._scores.items())[-3:]) | {key: scores}

    def _best_fits(self, cosines: Floats, section: str) -> Floats:
        """Turn the cosines with a section's prompts into the log odds of each class's best prompt."""
        sizes = list(map(len, prompts()[section].values()))
        return self._log_odds(np.maximum.reduceat(cosines, np.cumsum(sizes) - sizes, axis=1))

    @cached_property
    def _prompts(self) -> Floats:
        return embed_prompts(self.store)

    def _log_odds(self, cosines: Floats) -> Floats:
        return np.asarray(cosines * self.store.about["scale"] + self.store.about["bias"])

    def _by_row(self, of_records: Floats) -> Floats:
        return np.asarray(np.where(self.record[:, None] >= 0, of_records[self.record], _NO_SCORE))


def scenes(state: OpenLibrary) -> Scenes | None:
    def build() -> Scenes | None:
        store = AnalysisStore(state.folder, SCENES)
        return Scenes(store, state.index.columns) if len(store) else None

    return state.index.attachments.get(SCENES, build)


def scenes_were_added(state: OpenLibrary) -> None:
    """Take in the new embeddings, keeping all that was worked out from the earlier ones."""
    if found := scenes(state):
        found.read_new_records()
    state.analysis_changed(SCENES, rebuild=not found)


def can_search(state: OpenLibrary) -> bool:
    """Return whether the photos have been analysed, by a model that is still there to read a description."""
    return bool((found := scenes(state)) and _model_folder(found.store))


def needed(state: OpenLibrary) -> Scenes:
    """Return the scene embeddings, or raise an error that tells the user how to get them."""
    if not (found := scenes(state)):
        raise PhotodeskError(
            tr(
                "This needs the scene model: choose Analysis > Search by description, or"
                " run 'analyze --scenes'."
            )
        )
    return found


def classes(state: OpenLibrary, rows: Ints) -> dict[str, Ints]:
    """Return the photos' classes. Without the model all are -1, since the callers must still work."""
    with suppress(PhotodeskError):
        return needed(state).classes(rows)
    return {section: np.full(len(rows), -1) for section in _CLASSIFIED}


def of_kind(state: OpenLibrary, name: str) -> Mask:
    with suppress(PhotodeskError):
        return np.asarray(needed(state).kinds() == list(prompts()["kind"]).index(name))
    return np.zeros(len(state.index.photos), bool)


def _vectors(records: Records) -> Floats:
    return np.asarray(records["vector"] * records["step"][:, None], np.float32)


def _columns_of(section: str) -> Ints:
    """Return the positions of a section's texts among all the prompts."""
    sections = [name for name, classes in prompts().items() for texts in classes.values() for _ in texts]
    return np.flatnonzero(np.array(sections) == section)


def embed_prompts(store: AnalysisStore) -> Floats:
    """Return the prompts' embeddings. They are stored, so the model is needed only when a prompt changes."""
    texts = [text for section in prompts().values() for some in section.values() for text in some]
    kept = store.load("prompts")
    known = dict(zip(kept["texts"].tolist(), kept["vectors"], strict=True)) if kept else {}
    if missing := [text for text in texts if text not in known]:
        # If the model has gone, the stored prompts must still work. The others then fit every photo alike.
        with suppress(PhotodeskError):
            known |= _embed_for_all_libraries(store, missing)
            store.save("prompts", {"texts": texts, "vectors": [known[text] for text in texts]})
    return np.array([known.get(text, np.zeros(store.type["vector"].shape, np.float32)) for text in texts])


def _embed_for_all_libraries(store: AnalysisStore, texts: list[str]) -> dict[str, Floats]:
    """Keep the prompts' embeddings beside the model too, since making them takes seconds."""
    path, shared = _needed_model_folder(store) / "prompts.json", {}
    with suppress(OSError, ValueError):
        shared = json.loads(path.read_bytes())
    if missing := [text for text in texts if text not in shared]:
        shared |= {text: _embed(store, text).tolist() for text in missing}
        with suppress(OSError):  # A model that the user gives may be read-only.
            path.write_text(json.dumps(shared))
    return {text: np.array(shared[text], np.float32) for text in texts}


def _model_folder(store: AnalysisStore) -> Path | None:
    folder = models.ready(SCENES)
    return folder if folder and models.about(SCENES)["model"] == store.about["model"] else None


def _needed_model_folder(store: AnalysisStore) -> Path:
    if not (folder := _model_folder(store)):
        raise PhotodeskError(
            tr("The scene model that looked at these photos is gone. Run the analysis again.")
        )
    return folder


def _embed(store: AnalysisStore, text: str) -> Floats:
    return np.asarray(_encoder(_needed_model_folder(store), store.about["model"]).encode(text))
