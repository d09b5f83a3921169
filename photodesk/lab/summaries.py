"""This module runs the summary experiments. It never changes the library."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from photodesk.demo.family import simulate_family
from photodesk.lab.experiments import SIMULATED
from photodesk.lab.figure import Figure
from photodesk.lab.scratch import library_of
from photodesk.lab.summary_experiments import curves, overlaps, owners_shares
from photodesk.lab.table_row import TableRow
from photodesk.lab.tables import read_collections
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries import occasions
from photodesk.library.summaries.traits import SummaryInputs, eligible, gather
from photodesk.media.tables import read_table
from photodesk.media.towns import load_towns
from photodesk.model.arrays import Floats
from photodesk.model.capture import EPOCH
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import shown

FEWEST_PHOTOS, MOST_PHOTOS = 30, 5000

Sample = tuple[SummaryInputs, Floats]  # The array holds each photo's weight in the global prior.


def of_library(state: OpenLibrary) -> Sample:
    """Return the library's photos as a sample. Only the latest photos of a large library are used."""
    index = state.index
    if len(rows := eligible(state, index.photos.ids)[-MOST_PHOTOS:]) < FEWEST_PHOTOS:
        raise PhotodeskError(
            f"The experiments need {FEWEST_PHOTOS} photos in one collection, not"
            f" {len(rows)}. Try --simulated."
        )
    found, towns = gather(state, rows), index.places.town[rows]
    fame = np.where(towns >= 0, np.log10(load_towns().population[towns] + 10), 1)
    return found, fame * np.array([*(each.common for each in occasions.tree().values()), 1])[
        found.traits.occasion
    ]


def simulated() -> dict[str, list[TableRow]]:
    family = simulate_family()
    rows = (
        TableRow(
            "", (s.wall - EPOCH).total_seconds(), s.position, "", tuple(family.names[p] for p in s.people)
        )
        for s in family.shots
    )
    return {SIMULATED: list(rows)}


def figures(samples: Iterable[Sample], source: str) -> list[Figure]:
    return [*curves(((found.traits, prior) for found, prior in samples), source), owners_shares()]


def of_table(path: Path | None, chosen: Path | None, job: Job) -> list[Figure]:
    """Run the experiments on a table, or on the simulated family if there is no path.

    `chosen` is a table of the summaries that people made of the same photos.
    """
    collections, samples = read_collections(path, ("taken",)) if path else simulated(), {}
    collections = {
        name: rows for name, rows in collections.items() if len(rows) >= FEWEST_PHOTOS
    } or collections
    for done, (name, rows) in enumerate(collections.items()):
        job.report("Reading", done, len(collections))
        with library_of(rows) as state:
            samples[name] = of_library(state)
    found = figures(samples.values(), source := shown(path.name) if path else SIMULATED)
    if chosen:
        choices: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        places = {
            (name, collections[name][photo - 1].photo): at
            for name, (s, _) in samples.items()
            for at, photo in enumerate(s.ids.tolist())
        }
        for number, cells in read_table(chosen, ("collection", "summary", "photo")):
            if (key := (cells["collection"], cells["photo"])) not in places:
                raise PhotodeskError(f"Line {number} of {shown(chosen)}: {key[0]} has no photo {key[1]}.")
            choices[key[0]][cells["summary"]].add(places[key])
        results = [overlaps(samples[name][0].traits, list(each.values())) for name, each in choices.items()]
        table = {way: [each[way] for each in results] for way in (results or [{}])[0]}
        found.append(
            Figure("overlap", "Photos in common with a person's own choice", source, list(choices), table)
        )
    return found
