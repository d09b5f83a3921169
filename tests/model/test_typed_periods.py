from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from photodesk.model.errors import PhotodeskError
from photodesk.model.periods import parse_period
from photodesk.model.typed_periods import Period, describe_periods, periods, searched_periods

TODAY = date(2024, 5, 15)  # It is a Wednesday.


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("2021", "2021"),
        ("April 2021", "2021-04"),
        ("apr. 2021", "2021-04"),
        ("april '21", "2021-04"),
        ("2 april 2021", "2021-04-02"),
        ("April 2nd, 2021", "2021-04-02"),
        ("the 2nd of April 2021", "2021-04-02"),
        ("2021-04-02", "2021-04-02"),
        ("25.12.2021", "2021-12-25"),
        ("02/04/2021", "2021-04-02 2021-02-04"),
        ("2/4/98", "1998-04-02 1998-02-04"),
        ("2011-12", "2011-12 2011..2012"),
        ("the 90s", "1990..1999"),
        ("1980s", "1980..1989"),
        ("2019 to 2020", "2019..2020"),
        ("2019–2021", "2019..2021"),
        ("2019 - 2021", "2019..2021"),
        ("between 2019 and 2021", "2019..2021"),
        ("march to june 2021", "2021-03..2021-06"),
        ("november to february 2021", "2020-11..2021-02"),
        ("2-5 april 2021", "2021-04-02..2021-04-05"),
        ("april 2-5, 2021", "2021-04-02..2021-04-05"),
        ("2023 until now", "2023..2024-05-15"),
        ("before 2020", "..2019"),
        ("until 2020", "..2020"),
        ("after april 2021", "2021-05.."),
        ("since christmas", "2023-12-24.."),
        ("since april", "2024-04.."),
        ("after summer 2019", "2019-09.."),
        ("yesterday", "2024-05-14"),
        ("last week", "2024-05-06..2024-05-12"),
        ("last month", "2024-04"),
        ("last year", "2023"),
        ("3 years ago", "2021"),
        ("two years ago", "2022"),
        ("late 2022", "2022-09..2022-12"),
        ("20210402", "2021-04-02"),
        ("last 7 days", "2024-05-09..2024-05-15"),
    ],
)
def test_a_period_in_a_usual_spelling(text, meanings):
    assert periods(text, TODAY) == [Period(*parse_period(each)) for each in meanings.split()]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("april", ((4, 1), (4, 31))),
        ("1-april", ((4, 1), (4, 1))),
        ("29 feb", ((2, 29), (2, 29))),
        ("june to august", ((6, 1), (8, 31))),
    ],
)
def test_a_date_without_a_year_is_in_every_year(text, days):
    assert periods(text, TODAY) == [Period(days=days)]


def test_last_winter_is_the_latest_that_is_over():
    [winter] = periods("last winter", TODAY)
    assert (winter.start, winter.is_season) == (parse_period("2023-12")[0], True)
    assert periods("last may", TODAY)[0].start == parse_period("2023-05")[0]


@pytest.mark.parametrize(
    "text",
    ["ada", "12", "1234", "marc", "31 february", "2021 to 2019", "may ada", "dec 30-2", "1-" * 4000, "to"],
)
def test_other_words_are_no_period(text):
    assert periods(text, TODAY) == []


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("2021-04", "April 2021"),
        ("2 apr 2021", "2 April 2021"),
        ("before 2020", "Before 2020"),
        ("2019-05..", "Since May 2019"),
        ("last year", "Last year"),
    ],
)
def test_a_period_is_described_in_words(value, words):
    assert describe_periods(value, TODAY) == words


WORDS = "2 31 999 2021 0000 april last this years ago before between and to - winter christmas '99 2/4/21 now"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=6))
def test_any_words_are_a_period_or_are_refused_in_words(words):
    with suppress(PhotodeskError):
        assert all(each.start < each.end for each in searched_periods(" ".join(words), TODAY))
