"""A soundtrack mixes looping music with the sound of clips, under which the music is lowered."""

import numpy as np

from photodesk.media.decoding.clips import SAMPLES_A_SECOND, Sound
from photodesk.model.arrays import Floats

_FULL_SCALE = 2**15
MUSIC_UNDER_A_CLIP = 0.25
_EASE = SAMPLES_A_SECOND // 2  # A clip's sound comes and goes over this many samples.
_SILENT = 0.005  # A clip whose sound never exceeds this leaves the music as it is.


class Soundtrack:
    def __init__(self, music: Sound | None) -> None:
        self._music, self._position = music, 0
        self._clips: list[tuple[int, Floats]] = []  # Each has the sample at which it starts.
        self._ending: tuple[int, int] | None = None

    def play(self, sound: Sound) -> None:
        """Start a clip's sound now."""
        if abs(samples := sound / _FULL_SCALE).max(initial=0) > _SILENT:
            self._clips.append((self._position, samples))

    def fade_out(self, seconds: float) -> None:
        self._ending = self._position, self._position + round(seconds * SAMPLES_A_SECOND)

    def next_samples(self, count: int) -> Floats:
        times = np.arange(self._position, self._position + count)
        self._position += count
        self._clips = [(start, samples) for start, samples in self._clips if start + len(samples) > times[0]]
        mixed, presence = np.zeros((count, 2)), np.zeros((count, 1))
        for start, samples in self._clips:
            within = times - start
            loudness = (np.minimum(within, len(samples) - 1 - within) / _EASE).clip(0, 1)[:, None]
            mixed += loudness * samples.take(within, axis=0, mode="clip")
            presence = np.maximum(presence, loudness)
        if self._music is not None:
            music = self._music[times % len(self._music)] / _FULL_SCALE
            mixed += (1 - presence * (1 - MUSIC_UNDER_A_CLIP)) * music
        if self._ending:
            mixed *= np.interp(times, self._ending, (1, 0))[:, None]
        return mixed.clip(-1, 1)
