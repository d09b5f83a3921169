"""The query compiler agrees with a matcher that looks at one record at a time."""

from datetime import datetime
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Kind, Position
from photodesk.model.query import joined, parts, term_text
from photodesk.model.text import fold
from tests.libraries import LISBON, PARIS, fill, found, listing, reading

PEOPLE, WORDS = ["Zoë", "Ben", "O'Neil; DROP"], ["100%", 'a "b"', "Crème", "x_y"]
PLACES = {"lisbon": LISBON, "FRANCE": PARIS, "Fiji": Position(-16.8, 179.99)}


def same(text, others):
    return fold(text) in map(fold, others)


def names(record):
    return [named.name for named in record.people]


def term(field, value, test):
    return term_text(field, value), test


TERMS = [
    *(term("person", p.upper(), lambda r, p=p: same(p, names(r))) for p in PEOPLE),
    term("only", "zoe,ben", lambda r: sorted(names(r)) == ["Ben", "Zoë"]),
    *(term("keyword", fold(w), lambda r, w=w: same(w, r.keywords)) for w in WORDS),
    *(term("album", w, lambda r, w=w: same(w, r.albums)) for w in WORDS),
    *(term("", w, lambda r, w=w: same(w, [*r.keywords, *r.albums, r.caption or ""])) for w in WORDS),
    *(term("place", p, lambda r, p=p: r.position == PLACES[p]) for p in PLACES),
    term("area", "-20,170,0,-170", lambda r: r.position == PLACES["Fiji"]),
    term("date", "2024-05", lambda r: r.taken and f"{r.taken.wall:%Y%m}" == "202405"),
    term("date", "2024-07..", lambda r: r.taken and r.taken.wall >= datetime(2024, 7, 1)),
    term("camera", "nikon", lambda r: r.camera == "NIKON D5"),
    term("rating", "4..", lambda r: r.rating >= 4),
    term("rating", "..2", lambda r: 0 <= r.rating <= 2),
    term("is", "unnamed", lambda r: not r.people),
    term("is", "video", lambda r: r.kind == Kind.VIDEO),
    term("is", "rejected", lambda r: r.rating < 0),
    term("is", "undated", lambda r: not r.taken),
]


def combined(inner):
    some = st.lists(inner, min_size=2, max_size=3)
    return st.one_of(
        inner.map(lambda q: (f"-({q[0]})", lambda r: not q[1](r))),
        some.map(lambda qs: (joined([q[0] for q in qs]), lambda r: all(q[1](r) for q in qs))),
        some.map(lambda qs: (" OR ".join(q[0] for q in qs), lambda r: any(q[1](r) for q in qs))),
    )


def test_random_queries(library):
    random = Random(4)

    def some(values):
        return random.sample(values, random.randrange(3))

    photos = [
        reading(
            random.choice([None, *range(0, 200_000, 9000)]),
            *some(PEOPLE),
            position=random.choice([None, *PLACES.values()]),
            keywords=some(WORDS),
            albums=some(WORDS),
            caption=random.choice([None, *WORDS]),
            camera=random.choice([None, "NIKON D5", "Canon"]),
            rating=random.randint(-1, 5),
            kind=random.choice(list(Kind)),
        )
        for _ in range(120)
    ]
    fill(library, photos)
    everything = listing(library)
    assert all(any(map(test, everything)) for _, test in TERMS)

    @settings(max_examples=400)
    @given(st.recursive(st.sampled_from(TERMS), combined, max_leaves=6))
    def agree(query):
        text, test = query
        assert (
            found(library, text)
            == found(library, joined(parts(text)))
            == [r.id for r in everything if test(r)]
        )

    agree()


@pytest.mark.parametrize(
    "query", ["ada date:2024-13", "ada rating:9", "ada is:blue", "ada area:1,2", 'ada "open', "ada (x"]
)
def test_a_malformed_query_says_where(library, query):
    with pytest.raises(PhotodeskError, match="character 5 "):
        found(library, query)
