"""This question keeps a person or a period out of memories, or lets them back in."""

import math
from collections.abc import Iterator
from datetime import date
from functools import partial

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.people import set_facts
from photodesk.library.edits.questions import Option
from photodesk.library.queries.kept_out import people_kept_out, periods_kept_out
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr
from photodesk.model.text import fold, tidy
from photodesk.model.typed_periods import describe_periods, searched_periods, with_ends


def keep_person_out(state: OpenLibrary, person: int, is_out: bool = True) -> None:
    set_facts(state, person, _label(is_out), kept_out=is_out)


def keep_period_out(state: OpenLibrary, period: str, is_out: bool = True) -> None:
    changes = state.changes(Table.KEPT_OUT_PERIODS, {(period,): () if is_out else None})
    state.edit(_label(is_out).format(describe_periods(period, date.today())), changes)


def keep_out_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    """With no text, it lists whoever and whatever is kept out."""
    people, wanted, today = state.index.people, fold(tidy(text)), date.today()
    out_people, out_periods = people_kept_out(state), periods_kept_out(state)
    if wanted:
        persons = [person for person in people.in_photos() if wanted in people.spellings(person)]
        persons.sort(key=lambda person: -state.index.names.photos_of_person[person])
        periods = _typed_periods(text, today, is_needed=not persons)
    else:
        persons, periods = out_people, out_periods

    def option(title: str, is_out: bool, amount: int, keep: partial[None]) -> Option:
        detail = tr("is kept out; let back in") if is_out else tr("keep out {}", counted(amount, "photo"))
        return Option(title, detail, lambda state, photos: keep(state, is_out=not is_out))

    for period in periods:
        amount = int(state.index.photos.overlapping(*searched_periods(period, today)[0][:2]).sum())
        title = describe_periods(period, today)
        yield option(title, period in out_periods, amount, partial(keep_period_out, period=period))
    for person in persons:
        amount = int(state.index.names.with_any([person]).sum())
        yield option(
            people.names[person], person in out_people, amount, partial(keep_person_out, person=person)
        )


def _typed_periods(text: str, today: date, is_needed: bool) -> list[str]:
    """Return the periods with both a start and an end that the text may mean."""
    try:
        periods = [with_ends(each, today) for each in searched_periods(tidy(text), today)]
    except PhotodeskError:
        periods = []
    found = [each.value for each in periods if math.isfinite(each.end - each.start)]
    if is_needed and not found:
        raise PhotodeskError(tr("Type a name, or a period such as 2019, May 2019 or 2019..2021."))
    return found


def _label(is_out: bool) -> str:
    return tr("Kept {} out of memories") if is_out else tr("Let {} back into memories")
