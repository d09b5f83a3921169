"""These are the 2005 paper's formulas, written with sets and loops and nothing kept between calls."""

import math


def scores(index, named, row):
    """`named` holds the set of people in each row. An estimator that abstains gives no one a score."""
    photos, event, place = index.photos, index.events.of_row, index.places.leaf
    rows = range(len(named))

    def share(related):
        some = [named[q] for q in rows if named[q] and related(q)]
        return {person: sum(person in q for q in some) / len(some) for person in set().union(*some)}

    def peoplerank(groups, known):
        links = {p: sum(p in g and bool(g & known) for g in groups) for p in set().union(*groups) - known}
        return {person: count / sum(links.values()) for person, count in links.items() if count}

    def within_ten_minutes(q):
        if photos.timed[row]:
            return photos.timed[q] and abs(photos.instant[q] - photos.instant[row]) < 600
        return event[q] == event[row] and abs(photos.rank[q] - photos.rank[row]) < 10

    at_event = {e: set().union(*(named[q] for q in rows if event[q] == e)) for e in set(event) - {-1}}
    known = at_event.get(event[row], set())
    found = {
        "event": share(lambda q: event[q] == event[row] >= 0),
        "location": share(lambda q: place[q] == place[row] >= 0),
        "neighboring": share(lambda q: _km(photos, q, row) < 1),
        "time-neighboring": share(within_ten_minutes),
        "global": share(lambda q: True),
        "peoplerank-photo": peoplerank(named, named[row]),
        "peoplerank-event": peoplerank(list(at_event.values()), known) | dict.fromkeys(known, 1),
    }
    found["weighted"] = {
        person: sum(each.get(person, 0) * (0.25 if name == "global" else 1) for name, each in found.items())
        / 6.25
        for person in found["global"]
    }
    return found


def _km(photos, one, other):
    lat1, lon1, lat2, lon2 = (
        math.radians(axis[q]) for q in (one, other) for axis in (photos.lat, photos.lon)
    )
    chord = (
        math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    )
    return 2 * 6371 * math.asin(math.sqrt(chord))
