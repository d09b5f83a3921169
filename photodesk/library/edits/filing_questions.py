"""These questions ask which albums and keywords photos have, and where those are filed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import albums, keywords, memberships
from photodesk.library.edits.questions import MOST_OPTIONS, Option
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import AlbumOrKeyword
from photodesk.model.i18n import counted, tr
from photodesk.model.text import fold, tidy
from photodesk.model.tree import TOP, Tree


def membership_question(
    kind: AlbumOrKeyword, state: OpenLibrary, photos: PhotoIds, text: str
) -> Iterator[Option]:
    def option(names: list[str], detail: str, present: bool = True) -> Option:
        return Option(
            ", ".join(names),
            detail,
            partial(memberships.set_membership, kind=kind, names=names, present=present),
        )

    known = memberships.members(state, kind)
    text = tidy(text)
    rows = state.index.rows(photos)
    if kind == AlbumOrKeyword.KEYWORD and "," in text:
        yield option([tidy(word) for word in text.split(",") if tidy(word)], tr("add them all"))
        return
    wanted, chosen = fold(text), state.index.mask(photos)
    inside = {name: int(chosen[known[name]].sum()) for name in known if wanted in fold(name)}
    ranked = sorted(
        inside,
        key=lambda n: (fold(n) != wanted, not fold(n).startswith(wanted), not inside[n], -len(known[n])),
    )
    for name in ranked[: MOST_OPTIONS - 1]:
        if inside[name] < len(rows):
            yield option([name], tr("add; it has {}", counted(len(known[name]), "photo")))
        if inside[name]:
            yield option(
                [name], tr("take out") if kind == AlbumOrKeyword.ALBUM else tr("take off"), present=False
            )
    if text and text not in known:
        yield option([text], tr("new album") if kind == AlbumOrKeyword.ALBUM else tr("new keyword"))


def album_folder_question(album: str, state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    labels = state.index.labels
    others = set(labels.album_folders) - {labels.facts_of(album).folder}
    yield from _destinations(labels.album_tree, others, text, lambda to: albums.move_album(state, album, to))


def parent_folder_question(folder: str, state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    tree = state.index.labels.album_tree
    others = set(state.index.labels.album_folders).difference(tree.with_descendants(folder))
    yield from _destinations(tree, others, text, lambda to: albums.move_album_folder(state, folder, to))


def parent_keyword_question(
    keyword: str, state: OpenLibrary, photos: PhotoIds, text: str
) -> Iterator[Option]:
    tree = state.index.labels.keyword_tree
    others = state.index.labels.keyword_names.difference(tree.with_descendants(keyword))
    yield from _destinations(tree, others, text, lambda to: keywords.move_keyword(state, keyword, to))


def _destinations(
    tree: Tree, names: Iterable[str], text: str, move: Callable[[str], object]
) -> Iterator[Option]:
    def option(title: str, detail: str, to: str) -> Option:
        return Option(title, detail, lambda state, photos: move(to))

    text = tidy(text)
    found = sorted(
        (name for name in names if fold(text) in fold(name)), key=lambda name: (name != text, fold(name))
    )
    for name in found[: MOST_OPTIONS - 1]:
        yield option(name, _above(tree, name), name)
    if not text:
        yield option(tr("The top level"), "", TOP)
    elif text not in found:
        yield option(text, tr("new"), text)


def _above(tree: Tree, name: str) -> str:
    return " > ".join(tree.path(name)[:-1])
