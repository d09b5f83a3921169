import os
import time
from contextlib import closing

import pytest

from photodesk.media.decoding.processes import Decoders
from photodesk.model.errors import UnreadableFile


def test_a_crash_costs_one_call():
    with closing(Decoders()) as decoders:
        with pytest.raises(UnreadableFile, match="crashed"):
            decoders.run(os._exit, 1)
        assert decoders.run(abs, -1) == 1


def test_a_hang_is_given_up():
    with closing(Decoders(timeout=0.5)) as decoders, pytest.raises(UnreadableFile, match="seconds"):
        decoders.run(time.sleep, 600)
