"""A library's taste comes from its stars and favourites, and from what was done to earlier summaries."""

from collections.abc import Collection, Mapping

import numpy as np

from photodesk.engine.names.suggest import best, sample
from photodesk.engine.summary.taste import liked_direction
from photodesk.library.analysis import image_features, scenes
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.preferences import preference, set_preference
from photodesk.model.arrays import Floats, Ints, position_in, unit

LIKED, DISLIKED = 1, -1
MOST_EXAMPLES = 300
_PREFERENCE = "taste"
_BY_STARS = np.array([0, -0.5, 0, 0, 0.5, 1])
_FAVOURITE = 0.7
_PEOPLE = 24  # The people who are in most photos are features too.
_LOOKS = "brightness", "colourfulness", "hues", "coarseness", "glow", "sky"
_CHUNK = 4096


def remember(state: OpenLibrary, verdicts: Mapping[int, int], instead_of: Collection[int]) -> None:
    """Store these verdicts on photos, and drop the earlier ones on the photos of `instead_of`."""
    kept = {photo: verdict for photo, verdict in _verdicts(state).items() if photo not in instead_of}
    set_preference(state, _PREFERENCE, list({**kept, **verdicts}.items())[-MOST_EXAMPLES:])


def forget_taste(state: OpenLibrary) -> None:
    set_preference(state, _PREFERENCE, [])


def liking(state: OpenLibrary, rows: Ints) -> Floats:
    """Return from -1 to 1 how much the user is expected to like each of these photos."""
    index, taught = state.index, _verdicts(state)
    # A rejected photo teaches nothing, since it is usually the lesser take of a subject that is liked.
    verdicts = np.where(index.columns.favourite, _FAVOURITE, _BY_STARS[index.columns.rating.clip(0)])
    verdicts[~index.columns.listed] = 0
    rated = np.flatnonzero(verdicts)
    judged = index.rows(list(taught))
    verdicts[judged] = [taught[photo] for photo in index.photos.ids[judged].tolist()]
    examples = np.union1d(judged, rated[sample(len(rated), MOST_EXAMPLES)])
    if not len(examples):
        return np.zeros(len(rows))

    features = _Features(state)
    direction = liked_direction(features.of(examples), verdicts[examples], features.usual)
    parts = np.array_split(rows, len(rows) // _CHUNK + 1)
    expected = np.concatenate([features.of(part) @ direction for part in parts]).clip(-1, 1)
    return np.where(np.isin(rows, judged), verdicts[rows], expected)


def _verdicts(state: OpenLibrary) -> dict[int, int]:
    return dict(preference(state, _PREFERENCE, []))


class _Features:
    """These describe a photo by its scene, its people and its light, each relative to the library's usual."""

    def __init__(self, state: OpenLibrary) -> None:
        self._state = state
        self._people = np.array(best(state.index.names.photos_of_person.astype(float), _PEOPLE), int)
        some = sample(len(state.index.photos), MOST_EXAMPLES)
        self._means = [np.ma.masked_invalid(block).mean(axis=0).filled(0) for block, _ in self._blocks(some)]
        self.usual = self.of(some)

    def of(self, rows: Ints) -> Floats:
        blocks = zip(self._blocks(rows), self._means, strict=True)
        parts = [weight * np.nan_to_num(block - mean) for (block, weight), mean in blocks]
        return unit(np.hstack(parts).astype(np.float32))

    def _blocks(self, rows: Ints) -> list[tuple[Floats, float]]:
        """Return each block of features, with NaN where it is unknown, and its weight."""
        state = self._state
        at, people = state.index.names.by_photo.people.listed(rows)
        shown = np.zeros((len(rows), len(self._people) + 1))
        shown[at, position_in(self._people, people)] = 1  # The last column stands for anyone else.
        pixels = image_features.of_rows(state, rows)
        blocks = [(shown, 0.4), (np.column_stack([pixels[name] for name in _LOOKS]).astype(float), 0.4)]
        if found := scenes.scenes(state):
            blocks.append((np.where(found.record[rows, None] >= 0, found.vectors(rows), np.nan), 1))
        return blocks
