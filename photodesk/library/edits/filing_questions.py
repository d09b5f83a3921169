"""These questions ask which albums and keywords photos have, and where those are filed."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import albums, keywords
from photodesk.library.edits.questions import MOST_OPTIONS, Option
from photodesk.library.queries.albums import shown_albums
from photodesk.model.arrays import Ints, PhotoIds
from photodesk.model.i18n import counted, tr
from photodesk.model.keywords import KeywordPath, is_within, path_text
from photodesk.model.text import fold, tidy
from photodesk.model.tree import TOP

T = TypeVar("T")


def albums_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    def edit(name: str, present: bool) -> Callable[[OpenLibrary, PhotoIds], object]:
        return partial(albums.set_in_album, album=name, present=present)

    known = {name: state.index.labels.album_rows(name) for name in shown_albums(state)}
    yield from _memberships(state, photos, tidy(text), known, edit, tr("take out"))
    if tidy(text) and tidy(text) not in known:
        yield Option(tidy(text), tr("new album"), edit(tidy(text), True))


def keywords_question(state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    def edit(paths: list[KeywordPath], present: bool) -> Callable[[OpenLibrary, PhotoIds], object]:
        return partial(keywords.set_keywords, paths=paths, present=present)

    typed = list(filter(None, (keywords.typed_keyword(state, word) for word in text.split(","))))
    if "," in text:
        yield Option(", ".join(map(path_text, typed)), tr("add them all"), edit(typed, True))
        return
    labels = state.index.labels
    paths = {path_text(path): path for path in labels.keyword_branches}
    known = {name: labels.keyword_rows(path) for name, path in paths.items()}
    wanted = path_text(typed[0]) if typed and len(typed[0]) > 1 else tidy(text)
    yield from _memberships(
        state, photos, wanted, known, lambda name, to: edit([paths[name]], to), tr("take off")
    )
    if typed and path_text(typed[0]) not in known:
        yield Option(path_text(typed[0]), tr("new keyword"), edit(typed, True))


def album_folder_question(album: str, state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    others = set(state.index.labels.album_folders) - {state.index.labels.facts_of(album).folder}
    move = partial(albums.move_album, state, album)
    yield from _destinations({name: name for name in others}, text, tidy(text), TOP, move)


def parent_folder_question(folder: str, state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    labels = state.index.labels
    others = {name: name for name in labels.album_folders if folder not in labels.album_tree.path(name)}
    yield from _destinations(others, text, tidy(text), TOP, partial(albums.move_album_folder, state, folder))


def parent_keyword_question(
    keyword: KeywordPath, state: OpenLibrary, photos: PhotoIds, text: str
) -> Iterator[Option]:
    others = {
        path_text(path): path for path in state.index.labels.keyword_branches if not is_within(path, keyword)
    }
    move = partial(keywords.move_keyword, state, keyword)
    yield from _destinations(others, text, keywords.typed_keyword(state, text), (), move)


def _memberships(
    state: OpenLibrary,
    photos: PhotoIds,
    text: str,
    known: Mapping[str, Ints],
    edit: Callable[[str, bool], Callable[[OpenLibrary, PhotoIds], object]],
    removal: str,
) -> Iterator[Option]:
    """Offer to add the photos to each known set that has the text in its name, or to take them out."""
    wanted, chosen = fold(text), state.index.mask(photos)
    inside = {name: int(chosen[known[name]].sum()) for name in known if wanted in fold(name)}
    ranked = sorted(
        inside,
        key=lambda n: (fold(n) != wanted, not fold(n).startswith(wanted), not inside[n], -len(known[n]), n),
    )
    for name in ranked[: MOST_OPTIONS - 1]:
        if inside[name] < len(photos):
            yield Option(name, tr("add; it has {}", counted(len(known[name]), "photo")), edit(name, True))
        if inside[name]:
            yield Option(name, removal, edit(name, False))


def _destinations(
    known: Mapping[str, T], text: str, typed: T, top: T, move: Callable[[T], object]
) -> Iterator[Option]:
    def option(title: str, detail: str, to: T) -> Option:
        return Option(title, detail, lambda state, photos: move(to))

    found = [name for name in known if fold(tidy(text)) in fold(name)]
    for name in sorted(found, key=lambda name: (known[name] != typed, fold(name)))[: MOST_OPTIONS - 1]:
        yield option(name, "", known[name])
    if typed == top:
        yield option(tr("The top level"), "", top)
    elif typed not in known.values():
        yield option(tidy(text), tr("new"), typed)
