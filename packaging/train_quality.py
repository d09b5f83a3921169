"""Fit the two quality models in resources/: python packaging/train_quality.py SCORES.csv LIBRARY

SCORES.csv has a `photo` (a file name) and a `score` from 0 to 100. LIBRARY holds those photos, analysed by
the scene model. The script first prints how well the scores of photos left out of the fit are predicted.
"""

import io
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter

from photodesk.library.analysis import quality, scenes
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.records import records
from photodesk.media.decoding import pictures, pixel_quality
from photodesk.media.decoding.image_features import quality_statistics
from photodesk.media.decoding.pixel_quality import Regression
from photodesk.model.arrays import Floats, Ints
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.model.resources import resource

FOLDS, SHUFFLES = 10, 3
FOURIER_FEATURES, KERNEL_GAMMA, PENALTY = 2048, 0.3, 0.5
# People scored few ruined shots, and far from its examples a kernel regression returns to the mean. So the
# pixels alone are also fitted on spoiled copies of some photos, with the score that the worst real ones got.
SPOILED_EVERY, SPOILED_SCORE = 5, 0.1


class Rated(NamedTuple):
    # Each photo is described twice: as an import measures it, and from its stored thumbnail.
    statistics: Floats
    spoiled_statistics: Floats
    embeddings: Floats
    scores: Floats

    def only(self, photos: Ints) -> "Rated":
        return Rated(*(column[photos] for column in self))


def spoiled(image: Image.Image, random: np.random.Generator) -> Image.Image:
    """Return a copy that is badly blurred, nearly black or nearly white."""
    match random.integers(5):
        case 0 | 1:
            return image.filter(ImageFilter.GaussianBlur(random.uniform(2.5, 10)))
        case 2 | 3:
            return ImageEnhance.Brightness(image).enhance(random.uniform(0, 0.15))
    return Image.blend(image, Image.new("RGB", image.size, "white"), random.uniform(0.88, 1))


def read_rated(state: OpenLibrary, scores: dict[str, float]) -> Rated:
    ids, random = state.index.photos.ids, np.random.default_rng(0)
    statistics, ruined, wanted = [], [], []
    for record in records(state, ids):
        path = record.files[0].path
        fresh = pictures.decode(path, THUMBNAIL_SIDE)
        stored = Image.open(io.BytesIO(pictures.make_thumbnail(path).jpeg))
        statistics.append([quality_statistics(fresh), quality_statistics(stored)])
        ruined.append(quality_statistics(spoiled(fresh, random)))
        wanted.append(scores[path.name] / 100)
    embeddings = scenes.needed(state).vectors(state.index.rows(ids))
    return Rated(np.array(statistics), np.array(ruined), embeddings, np.array(wanted))


def ridge(
    table: Floats,
    targets: Floats,
) -> tuple[Floats, Floats]:
    """Return the weights and the intercept. The dual form is the quicker with more columns than rows."""
    means = table.mean(axis=0)
    centred = table - means
    dual = np.linalg.solve(centred @ centred.T + PENALTY * np.eye(len(table)), targets - targets.mean())
    weights = centred.T @ dual
    return weights, targets.mean() - means @ weights


def fit(rated: Rated) -> tuple[Regression, Floats]:
    """Return the regression on the pixels, and the weights of the scene embedding."""
    table, random = rated.statistics.mean(axis=1), np.random.default_rng(0)
    columns = table.shape[1]
    projection = random.normal(0, (2 * KERNEL_GAMMA / columns) ** 0.5, (columns, FOURIER_FEATURES))
    phases = random.uniform(0, 2 * np.pi, FOURIER_FEATURES)
    unfitted = Regression(projection / table.std(axis=0)[:, None], phases, np.empty(0), np.empty(0))

    scale = (2 / FOURIER_FEATURES) ** 0.5  # It gives the features the same length as an embedding.
    features = scale * unfitted.features(table)
    ruined = scale * unfitted.features(rated.spoiled_statistics[::SPOILED_EVERY])
    alone, alone_intercept = ridge(
        np.vstack([features, ruined]), np.append(rated.scores, np.full(len(ruined), SPOILED_SCORE))
    )
    joint, joint_intercept = ridge(np.hstack([features, rated.embeddings]), rated.scores)
    weights = scale * np.column_stack([alone, joint[:FOURIER_FEATURES]])
    fitted = unfitted._replace(weights=weights, intercept=np.array([alone_intercept, joint_intercept]))
    return fitted, joint[FOURIER_FEATURES:]


def spearman(ours: Floats, theirs: Floats) -> float:
    return float(np.corrcoef(ours.argsort().argsort(), theirs.argsort().argsort())[0, 1])


def cross_validate(rated: Rated, seed: int) -> list[float]:
    """Return the correlations with no model, the same from stored thumbnails, and with the scene model."""
    predicted, order = (
        np.empty((len(rated.scores), 3)),
        np.random.default_rng(seed).permutation(len(rated.scores)),
    )
    for left_out in np.array_split(order, FOLDS):
        pixels, scene_weights = fit(rated.only(np.setdiff1d(order, left_out)))
        test = rated.only(left_out)
        fresh, stored = pixels.predict(test.statistics).swapaxes(0, 1)
        with_scenes = fresh[:, 1] + test.embeddings @ scene_weights
        predicted[left_out] = np.column_stack([fresh[:, 0], stored[:, 0], with_scenes])
    return [spearman(column, rated.scores) for column in predicted.T]


def main(table: Path, folder: Path) -> None:
    rows = np.genfromtxt(table, delimiter=",", names=True, dtype=None, encoding="utf-8-sig")
    with Library(folder) as library:
        rated = library.call(read_rated, dict(zip(rows["photo"], rows["score"], strict=True)))
        model = library.call(lambda state: scenes.needed(state).store.about["model"])
    print(f"Spearman on {len(rated.scores)} photos: no model, the same from stored thumbnails, with scenes")
    for seed in range(1, SHUFFLES + 1):
        print(*(f"{figure:.3f}" for figure in cross_validate(rated, seed)))
    pixels, scene_weights = fit(rated)
    arrays = {name: values.astype(np.float32) for name, values in pixels._asdict().items()}
    np.savez(resource(pixel_quality.COEFFICIENTS), **arrays)
    np.savez(resource(quality.COEFFICIENTS), model=model, weights=scene_weights.astype(np.float32))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
