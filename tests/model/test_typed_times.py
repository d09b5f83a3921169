import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from photodesk.model.capture import CaptureTime, TimeSource, wall_time
from photodesk.model.errors import PhotodeskError
from photodesk.model.typed_times import YEARS, parse_shift, readings


def meanings(text):
    return [str(CaptureTime(wall_time(start), TimeSource.USER, span=span)) for start, span in readings(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1974", ["1974"]),
        ("About 1980-85", ["1980–1985"]),
        ("c. 1998 – 2003", ["1998–2003"]),
        ("1998-03", ["March 1998", "1998–2003"]),
        ("the 1960s", ["1960–1969"]),
        ("may 1974 to june 1974", ["May 1974–June 1974"]),
        ("May 12th, 2024 at 6:30 pm", ["12 May 2024, 18:30"]),
        ("2024-05-12T18:30:05", ["12 May 2024, 18:30"]),
        ("01/02/2024", ["1 February 2024", "2 January 2024"]),
        ("13.2.2024", ["13 February 2024"]),
    ],
)
def test_dates_as_people_type_them(text, expected):
    assert meanings(text) == expected


@pytest.mark.parametrize(
    ("text", "seconds"), [("+1h", 3600), ("-2 hours 30 min", -9000), ("1:30", 5400), ("− 1,5d", -129600)]
)
def test_shifts(text, seconds):
    assert parse_shift(text) == seconds


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (readings, "30 February 2024"),
        (readings, "1974 25:00"),
        (readings, "974"),
        (parse_shift, "5"),
        (parse_shift, "2 months"),
    ],
)
def test_nonsense_is_refused_with_an_example(parse, text):
    with pytest.raises(PhotodeskError, match="such as"):
        parse(text)


@given(st.text("0123456789 -:/.mayh+s²", max_size=20))
def test_any_text_gives_sane_dates_or_a_message(text):
    with suppress(PhotodeskError):
        assert all(span >= 0 and wall_time(start).year in YEARS for start, span in readings(text))
    with suppress(PhotodeskError):
        assert math.isfinite(parse_shift(text))
