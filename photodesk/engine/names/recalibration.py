"""The user's answers show how far the probabilities of photos are off, and correct the later ones.

Names that came from faces say nothing about how often a person is there with their face hidden. So such
guesses start with caution, and a logistic regression on the answers then finds what they are worth.
"""

from typing import NamedTuple

import numpy as np

from photodesk.engine.names.learned import fit_logistic, logistic
from photodesk.model.arrays import Floats, Ints, Mask

# These are the prior weights of the columns of `Candidates.table`.
_PRIOR = np.array([-0.5, -1.6, -0.6, 0, -1])
_PRECISION = 2
_PERSON_PRECISION, _EVENT_PRECISION = 3, 1.5  # A person and their event each get an intercept of their own.
_FIRST_SHIFT = -0.8  # This is added to the log odds of single faces before any answer.
_MOST_ANSWERS = 3000  # Only this many of the latest answers are kept.


class Candidates(NamedTuple):
    """Each array has an entry for each pair of a photo and a person who may be in it."""

    log_odds: Floats
    person: Ints
    event: Ints
    is_supported: Mask  # A face in the photo resembles the person, so the guess is not of a hidden face.
    is_empty: Mask  # The photo has neither a name nor a face, so whoever it is of is still missing.
    has_only_strangers: Mask

    def only(self, kept: Mask | Ints | slice) -> "Candidates":
        return Candidates._make(column[kept] for column in self)

    @property
    def table(self) -> Floats:
        hidden = ~self.is_supported
        columns = self.is_supported, hidden, hidden * self.log_odds, hidden & self.is_empty
        return np.column_stack([*columns, self.has_only_strangers])


class Recalibration:
    def __init__(self) -> None:
        none = np.empty(0, int)
        self._right = no = none > 0
        self._asked = Candidates(np.empty(0), none, none, no, no, no)
        self._weights = _PRIOR

    def learn(self, asked: Candidates, right: Mask) -> None:
        recent = slice(-_MOST_ANSWERS, None)
        self._asked = Candidates._make(map(np.append, self._asked, asked)).only(recent)
        self._right = np.append(self._right, right)[recent]
        self._weights = fit_logistic(self._asked.table, self._asked.log_odds, self._right, _PRIOR, _PRECISION)

    def probabilities(self, candidates: Candidates) -> Floats:
        """Correct the probabilities of these candidates, which must all be of one person."""
        theirs = np.isin(self._asked.person, candidates.person[:1])
        asked, right = self._asked.only(theirs), self._right[theirs]
        before, now = (each.log_odds + each.table @ self._weights for each in (asked, candidates))
        shift = _intercept(before, right, _PERSON_PRECISION)
        for event in np.unique(asked.event).tolist():
            there = asked.event == event
            now[candidates.event == event] += _intercept(
                before[there] + shift, right[there], _EVENT_PRECISION
            )
        return logistic(now + shift)


def _intercept(log_odds: Floats, right: Mask, precision: float) -> float:
    return float(fit_logistic(np.ones((len(right), 1)), log_odds, right, np.zeros(1), precision)[0])


class InterceptCorrection:
    """This is the same correction for guesses that need only one intercept. It starts with caution."""

    def __init__(self) -> None:
        self._log_odds: Floats = np.empty(0)
        self._right: Mask = np.empty(0, bool)
        self._shift = _FIRST_SHIFT

    def learn(self, corrected: Floats, right: Mask) -> None:
        """Take the answers to some guesses, with the probabilities that `probabilities` gave for them."""
        self._log_odds = np.append(self._log_odds, log_odds_of(corrected) - self._shift)[-_MOST_ANSWERS:]
        self._right = np.append(self._right, right)[-_MOST_ANSWERS:]
        self._shift = _FIRST_SHIFT + _intercept(self._log_odds + _FIRST_SHIFT, self._right, _PRECISION)

    def probabilities(self, uncorrected: Floats) -> Floats:
        return np.where(uncorrected > 0, logistic(log_odds_of(uncorrected) + self._shift), 0)


def log_odds_of(probabilities: Floats) -> Floats:
    """Return the log odds, held short of certainty so that a correction can still act on them."""
    held = probabilities.clip(1e-4, 0.98)
    return np.asarray(np.log(held / (1 - held)))
