import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from photodesk.model.errors import PhotodeskError
from photodesk.model.periods import parse_period
from photodesk.model.query import AllOf, AnyOf, Not, Term, parse, term_text


def test_or_binds_more_loosely_than_a_space():
    a, b, c = (Term("", word, is_plain=True) for word in "abc")
    assert parse("a -b OR c") == AnyOf((AllOf((a, Not(b))), c))


@given(st.text(min_size=1).filter(str.strip))
def test_any_value_can_be_quoted(value):
    assert parse(term_text("person", value)) == Term("person", value)


@given(st.text('ab:"()- OR'))
def test_any_text_parses_or_is_refused_in_words(text):
    with contextlib.suppress(PhotodeskError):
        assert isinstance(parse(text), Term | Not | AllOf | AnyOf)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a (b", "never closed .character 3"),
        ('person:"Ada', "never closed .character 8"),
        ("a)", "closes nothing .character 2"),
        ("a OR", "missing .character 5"),
        ("colour:red", "no 'colour:'"),
        ("(" * 500, "nest"),
    ],
)
def test_a_malformed_query_says_where(text, message):
    with pytest.raises(PhotodeskError, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("text", "days"), [("2024", 366), ("2024-12", 31), ("2024/2/29", 1), ("2019..2020", 731)]
)
def test_a_period_includes_all_of_its_last_unit(text, days):
    start, end = parse_period(text)
    assert end - start == days * 86400


@pytest.mark.parametrize("text", ["2023-02-29", "May", "01/02/2024", "2024..2020", "0000"])
def test_a_period_that_is_none_is_refused(text):
    with pytest.raises(PhotodeskError):
        parse_period(text)
