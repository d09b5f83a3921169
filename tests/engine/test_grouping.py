import numpy as np
import pytest

from photodesk.demo.family import simulate_family
from photodesk.engine.grouping import leaders
from photodesk.engine.grouping.events import find_events
from photodesk.engine.grouping.places import PlaceTree
from photodesk.engine.timeline import Recorded, Timeline
from photodesk.media.towns import load_towns
from photodesk.model.capture import DAY, EPOCH, HOUR, MINUTE
from tests.engine.build import photos_at
from tests.libraries import LISBON, PARIS, SINTRA


def events(seconds, positions=None):
    photos = photos_at(seconds, positions)
    return find_events(photos, PlaceTree(photos, load_towns)).tolist()


def test_a_night_ends_an_event_and_lunch_does_not():
    assert events([0, MINUTE, 2 * HOUR, DAY, DAY + MINUTE, None]) == [0, 0, 0, 1, 1, -1]


def test_a_long_pause_ends_a_burst_but_not_a_slow_day():
    burst = list(range(0, 100, 10))
    assert max(events(burst + [4 * HOUR + second for second in burst])) == 1
    assert max(events([0, 2 * HOUR, 6 * HOUR, 9 * HOUR])) == 0


def test_going_somewhere_else_starts_an_event():
    assert events([0, MINUTE, 2 * HOUR], [LISBON, None, PARIS]) == [0, 0, 1]


def test_the_days_of_one_stay_are_one_event():
    assert events([0, DAY, 2 * DAY, 30 * DAY], [LISBON, SINTRA, LISBON, LISBON]) == [0, 0, 0, 1]


def test_photos_from_two_zones_are_in_the_order_they_were_taken():
    photos = photos_at([12 * HOUR, 9 * HOUR, 12.5 * HOUR], offsets=[120, -240, None])
    assert photos.ids.tolist() == [1, 3, 2]


@pytest.mark.parametrize(
    ("position", "town"),
    [
        (PARIS, "Paris, France"),
        ((40.689, -74.045), "United States"),
        ((-16.79, 179.99), "Fiji"),
        (SINTRA, "Sintra"),
    ],
)
def test_a_position_is_in_the_town_that_a_visitor_would_name(position, town):
    tree = PlaceTree(photos_at([0], [position]), load_towns)
    assert town in tree.town_label(tree.town[0])


def test_a_cluster_is_named_after_its_towns():
    tree = PlaceTree(photos_at([0, 1, 2, 3, 4], [LISBON, LISBON, SINTRA, None, (-40, -120)]), load_towns)
    assert tree.label(tree.leaf[0]) == "Lisbon and Sintra, Portugal"
    assert tree.leaf[3] == -1
    assert tree.label(tree.leaf[4]) == "40.0°S 120.0°W, Far from any town"


def test_a_much_visited_cluster_is_split():
    tree = PlaceTree(photos_at(list(np.arange(24) * DAY), [LISBON, SINTRA] * 12), load_towns)
    assert tree.cluster[0] == tree.cluster[1]
    assert tree.leaf[0] != tree.leaf[1]


def test_a_simulated_familys_events_are_found_again():
    shots = simulate_family(seed=3).shots
    photos = photos_at(
        [(s.wall - EPOCH).total_seconds() for s in shots],
        [s.position for s in shots],
        [s.offset for s in shots],
    )
    found = find_events(photos, PlaceTree(photos, load_towns))
    true = np.array([shot.event for shot in shots])[photos.ids - 1]
    assert len(shots) == 5947
    # Simulated events that fall on the same day mingle, so the agreement cannot be complete.
    for one, other in ((found, true), (true, found)):
        assert sum(np.bincount(other[one == group]).max() for group in set(one)) / len(shots) > 0.75


def clustered(random, count, spread):
    """Return a timeline and a place tree of photos that are scattered around Lisbon, in degrees."""
    lat, lon = np.round(np.array(LISBON)[:, None] + random.uniform(-spread, spread, (2, count)), 1)
    none, rows, timeline = np.zeros(count), np.arange(count), Timeline()
    taken, unfiled = (
        random.integers(0, 40, count) * float(DAY),
        (np.full(count, -1), np.full(count, b"", object)),
    )
    recorded = Recorded(rows + 1, taken, none, lat, lon, none, none > 0, *unfiled)
    timeline.update(rows, recorded)
    return timeline, recorded, PlaceTree(timeline.photos, load_towns)


@pytest.mark.parametrize("seed", range(5))
def test_clusters_that_touch_each_other_follow_moves_as_a_rebuild_would(seed):
    random = np.random.default_rng(seed)
    timeline, recorded, tree = clustered(random, 300, 1.5)
    for _ in range(40):
        rows, others = np.sort(random.choice(300, 2, replace=False)), random.integers(0, 300, 2)
        recorded.lat[rows], recorded.lon[rows] = recorded.lat[others], recorded.lon[others]
        timeline.update(rows, Recorded(*(column[rows] for column in recorded)))
        tree.update(rows)
        rebuilt = PlaceTree(timeline.photos, load_towns)
        assert (tree.places, tree.leaf.tolist()) == (rebuilt.places, rebuilt.leaf.tolist())


def test_a_changed_photo_has_only_the_cells_near_it_clustered_again(monkeypatch):
    timeline, recorded, tree = clustered(np.random.default_rng(0), 600, 8)
    split, sizes, rows = leaders.split, [], np.array([0])
    monkeypatch.setattr(
        leaders, "split", lambda cells, some, km: sizes.append(len(some)) or split(cells, some, km)
    )
    recorded.lat[rows] += 0.01
    timeline.update(rows, Recorded(*(column[rows] for column in recorded)))
    tree.update(rows)
    assert 0 < sum(sizes) < 30
