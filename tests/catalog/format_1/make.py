"""Make this folder's library, with the Python of photodesk 0.1.0: python make.py SCRATCH_FOLDER

It writes the library as SQL, its photos with their sidecars, and what 0.1.0 lists at each step of undo.
Paths are given as if the photos lay in /photos.
"""

import json
import random
import shutil
import sqlite3
import sys
from pathlib import Path

from photodesk.library.browsing.records import records
from photodesk.library.jobs import Job
from photodesk.library.transfer.importing import import_paths
from photodesk.library.transfer.syncing import sync
from PIL import Image

from photodesk.cli.output import record_fields
from photodesk.library.core import Library
from photodesk.library.edits import faces, grouping, naming, organizing, people, positions, rating, times
from photodesk.library.summaries.sharing import load_table
from photodesk.model.change import Label
from photodesk.model.photo import Box, Position

HERE = Path(__file__).parent
NAMES = ["trip/a.jpg", "trip/b.jpg", "trip/day 2/c.jpg"]
NAMES += ["picasa/d.jpg", "picasa/e.jpg", "takeout/f.jpg", "takeout/g.jpg", "single/h.jpg"]
SIDECAR = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:i="http://iptc.org/std/Iptc4xmpExt/2008-02-29/" xmlns:d="http://purl.org/dc/elements/1.1/">
<i:PersonInImage><rdf:Bag><rdf:li>Cleo</rdf:li><rdf:li>Joe</rdf:li></rdf:Bag></i:PersonInImage>
<d:subject><rdf:Bag><rdf:li>Joe</rdf:li><rdf:li>sea</rdf:li></rdf:Bag></d:subject>
</rdf:Description></rdf:RDF></x:xmpmeta>"""


def write_photos(photos):
    for number, name in enumerate(NAMES):
        (photos / name).parent.mkdir(parents=True, exist_ok=True)
        exif = Image.Exif()
        exif[0x8769] = {0x9003: f"2019:07:0{number + 1} 10:00:00"}
        Image.frombytes("RGB", (12, 8), random.Random(number).randbytes(288)).save(photos / name, exif=exif)
    (photos / "trip/a.jpg.xmp").write_text(SIDECAR)
    (photos / "picasa/.picasa.ini").write_text("[d.jpg]\nhidden=yes\n[e.jpg]\nrotate=rotate(1)\n")
    for name, archived in (("f", True), ("g", False)):
        like = {"contentOwnerName": "Dan", "liked": True}
        fields = {"photoTakenTime": {"timestamp": "0"}, "archived": archived, "sharedAlbumComments": [like]}
        (photos / f"takeout/{name}.jpg.json").write_text(json.dumps(fields))


def edit(library, scratch):
    do = library.call
    do(naming.tag, [1, 2, 3], "Adda"), do(naming.untag, [1], "Joe")
    do(people.rename, do(naming.person_exactly, "Adda"), "Ada")
    ada = do(naming.person_exactly, "Ada")
    do(people.set_facts, ada, "Nicknames", nicknames=("Addie",))
    do(faces.name_face, 5, Box(0.1, 0.2, 0.3, 0.5), ada), do(naming.reject, [6], ada), do(naming.finish, [2])
    do(rating.rate, [1], 4), do(organizing.set_caption, [2], "Grüße <b>"), do(organizing.rotate, [3, 5], 1)
    do(organizing.set_labels, [2, 3], Label.ALBUM, ["Summer"], True)
    do(organizing.set_labels, [1], Label.KEYWORD, ["sea"], False)
    do(times.shift, [3], 3600), do(positions.set_position, [2], Position(38.71, -9.14))
    do(grouping.name_place, [2], "Home"), do(grouping.make_event, [2, 3], "Reunion")
    (scratch / "likes.csv").write_text("kind,person,target\ncomment,Eve,g.jpg\nfriend,Eve,Dan\n")
    do(load_table, scratch / "likes.csv")
    do(organizing.save_search, "Hers", "person:Ada"), do(organizing.toggle_removed, [7])
    do(naming.tag, [8], "Ben"), do(lambda state: state.undo())


if __name__ == "__main__":
    scratch = Path(sys.argv[1]).resolve()
    write_photos(photos := scratch / "photos")
    with Library(scratch / "library") as library:
        tops = [photos / name for name in ("trip", "picasa", "takeout", "single/h.jpg")]
        import_paths(library, tops, Job())
        edit(library, scratch)
        sync(library, Job())
        dump = "\n".join(sqlite3.connect(scratch / "library/library.db").iterdump())
        steps = []
        while not steps or library.call(lambda state: state.undo()):
            steps.append([record_fields(record) for record in library.call(records, list(range(1, 9)))])
    (HERE / "library.sql").write_text(
        dump.replace(bytes(photos).hex().upper(), b"/photos".hex().upper()) + "\n"
    )
    lines = (json.dumps(step).replace(str(photos), "/photos") for step in steps)
    (HERE / "listings.jsonl").write_text("\n".join(lines) + "\n")
    shutil.copytree(photos, HERE / "photos", dirs_exist_ok=True)
