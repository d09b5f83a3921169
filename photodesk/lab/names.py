"""This module runs the name experiments. It never changes the library."""

from dataclasses import replace
from pathlib import Path

from photodesk.demo.family import simulate_family
from photodesk.engine.names.collection import Collection
from photodesk.lab.collections import of_family, of_table
from photodesk.lab.experiments import SIMULATED, Experiments
from photodesk.lab.figure import Figure
from photodesk.lab.tables import read_collections
from photodesk.library.core.jobs import Job
from photodesk.library.suggestions.context_model import context_model
from photodesk.media.towns import load_towns
from photodesk.model.errors import PhotodeskError

FEWEST_NAMES = 20


def family() -> Collection:
    return of_family(SIMULATED, simulate_family(), load_towns)


def from_table(path: Path) -> list[Collection]:
    return [of_table(name, rows, load_towns) for name, rows in read_collections(path).items()]


def usable(collections: list[Collection]) -> list[Collection]:
    if not (found := [each for each in collections if each.truth.sum() >= FEWEST_NAMES]):
        most = max(int(each.truth.sum()) for each in collections)
        raise PhotodeskError(
            f"The experiments need {FEWEST_NAMES} names in one collection, not {most}. Try --simulated."
        )
    return found


def figures(collections: list[Collection], source: str, job: Job) -> list[Figure]:
    """Run every experiment.

    A table's times and positions may be missing or made up, so Figures 3 and 4 also use the simulated family.
    """
    ours, steps = Experiments(usable(collections), source, context_model()), []
    if located := [each for each in ours.collections if each.photos.located.any()]:
        steps.append(replace(ours, collections=located).radius)
    steps.append(ours.window)
    if source != SIMULATED:
        simulated = replace(ours, collections=[family()], source=SIMULATED)
        steps += [simulated.radius, simulated.window]
    steps += [
        ours.peoplerank,
        ours.list_length,
        ours.people,
        ours.share_known,
        ours.in_order,
        ours.new_days,
        ours.retrieval,
    ]
    found = []
    for done, step in enumerate(steps):
        job.report("Experiments", done, len(steps))
        found.append(step())
    return found
