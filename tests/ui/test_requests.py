"""The newest read wins. These tests need no Qt."""

from concurrent.futures import Future

import pytest

from photodesk.model.errors import PhotodeskError
from photodesk.ui.session.requests import LatestRead, Read


def read_into(outcomes):
    return Read(Future(), outcomes.append).then(outcomes.append)


def test_a_replaced_read_that_has_not_started_never_runs():
    latest, outcomes = LatestRead(), []
    old, new = latest.replace(read_into(outcomes)), latest.replace(read_into(outcomes))
    assert (old.future.cancelled(), new.future.cancelled()) == (True, False)


@pytest.mark.parametrize("fails", [False, True])
def test_the_late_outcome_of_a_replaced_read_is_ignored(fails):
    latest, outcomes = LatestRead(), []
    old = latest.replace(read_into(outcomes))
    old.future.set_running_or_notify_cancel()
    new = latest.replace(read_into(outcomes))
    new.future.set_result("new")
    if fails:
        old.future.set_exception(PhotodeskError("old"))
    else:
        old.future.set_result("old")
    assert not latest.is_answered()
    for read in (new, old, new):
        read.deliver()
    assert (outcomes, latest.is_answered()) == (["new"], True)


def test_a_bug_is_reported_calmly_and_still_raised():
    outcomes = []
    read = read_into(outcomes)
    read.future.set_exception(KeyError("bug"))
    with pytest.raises(KeyError):
        read.deliver()
    assert outcomes == ["Something unexpected went wrong."]
