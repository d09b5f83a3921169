"""These helpers write other programs' catalogs, with only the tables and columns that are read."""

import sqlite3
import zlib
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from tests.files import bag, xmp

SIZE = 60, 40  # The photos have this size.
FACE = 0.25, 0.25, 0.2, 0.3  # Each face has this left, top, width and height, which is a square.


@dataclass
class Item:
    path: Path
    taken: datetime = datetime(1999, 6, 5, 14, 30)
    people: tuple = ()
    guessed: tuple = ()  # The program suggests these people, and nobody has confirmed them.
    keywords: tuple = ()  # Each is a path from the top of the tree.
    album: tuple = ()  # This is the path through its folders.
    title: str | None = None
    caption: str | None = None
    position: tuple = (None, None)
    stars: int = 0
    flag: int = 0
    hidden: bool = False
    trashed: bool = False
    edited: bool = False
    is_portrait: bool = False


class Tables:
    """This makes each table from the first row that is put into it."""

    def __init__(self, db):
        self.db, self._declared, self._nodes = db, set(), {}

    def declare(self, table, columns):
        self.db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")

    def put(self, table, **row):
        if table not in self._declared:
            self._declared.add(table)
            self.declare(table, ", ".join(f"{name} {_TYPES.get(name, '')}" for name in row))
        marks = ", ".join("?" * len(row))
        return self.db.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", list(row.values())
        ).lastrowid

    def node(self, table, path, row_of):
        """Return a node's key. `row_of` is given its name, its parent and whether it is a leaf."""
        parent = None
        for depth in range(1, len(path) + 1):
            if (place := (table, path[:depth])) not in self._nodes:
                self._nodes[place] = self.put(table, **row_of(path[depth - 1], parent, depth == len(path)))
            parent = self._nodes[place]
        return parent


_TYPES = dict.fromkeys(("Z_PK", "id_local", "id"), "INTEGER PRIMARY KEY")
_TYPES |= dict.fromkeys(("image", "imageid", "ZASSET"), "INTEGER")  # A join needs the types to match.


@contextmanager
def _database(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as db, db:
        yield Tables(db)


def _nulls(names):
    return dict.fromkeys(names.split())


def write_apple(folder, items, version=26):
    """A photo whose path is inside the package is one of its originals. Any other is only referred to."""
    package = folder / "Photos Library.photoslibrary"
    is_early = version < 11
    with _database(package / "database" / "Photos.sqlite") as tables:
        tables.declare("Z_1KEYWORDS", f"Z_1ASSETATTRIBUTES, Z_{version}KEYWORDS")
        tables.declare(f"Z_{version}ASSETS", f"Z_{version}ALBUMS, Z_3ASSETS, Z_FOK_3ASSETS")
        tables.declare("ZKEYWORD", "Z_PK INTEGER PRIMARY KEY, ZTITLE")
        tables.declare("ZPERSON", "Z_PK INTEGER PRIMARY KEY, ZFULLNAME, ZVERIFIEDTYPE")
        links = "ZASSET, ZPERSON" if is_early else "ZASSETFORFACE, ZPERSONFORFACE"
        tables.declare("ZDETECTEDFACE", f"{links}, ZCENTERX, ZCENTERY, ZSIZE, ZSOURCEWIDTH, ZSOURCEHEIGHT")
        tables.put("ZGENERICALBUM", **_apple_album(None, None, False))
        for item in items:
            key = _apple_asset(tables, item, package, is_early)
            for path in item.keywords:
                word = tables.node("ZKEYWORD", path[-1:], lambda name, *_: {"ZTITLE": name})
                tables.db.execute("INSERT INTO Z_1KEYWORDS VALUES (?, ?)", [key, word])
            if album := tables.node("ZGENERICALBUM", item.album, _apple_album):
                tables.db.execute(f"INSERT INTO Z_{version}ASSETS VALUES (?, ?, ?)", [album, key, -key])
            for name in (*item.people, *item.guessed):
                row = {"ZFULLNAME": name, "ZVERIFIEDTYPE": 1 if name in item.people else 2}
                person = tables.node("ZPERSON", (name,), lambda *_, row=row: row)
                left, top, width, height = FACE
                face = key, person, left + width / 2, 1 - top - height / 2, width, *SIZE
                tables.db.execute("INSERT INTO ZDETECTEDFACE VALUES (?, ?, ?, ?, ?, ?, ?)", face)
    return package


def _apple_album(name, parent, is_album):
    return {
        "Z_PK": None,
        "ZKIND": 2 if is_album else 4000,
        "ZTITLE": name,
        "ZPARENTFOLDER": parent,
        "ZCUSTOMSORTKEY": 0,
        "ZCUSTOMSORTASCENDING": 1,
        "ZTRASHEDSTATE": 0,
    }


def _apple_asset(tables, item, package, is_early):
    is_inside = item.path.is_relative_to(package)
    key = tables.put(
        "ZGENERICASSET" if is_early else "ZASSET",
        Z_PK=None,
        ZUUID=item.path.stem,
        ZDIRECTORY=item.path.parent.name if is_inside else item.path.parent.as_posix(),
        ZFILENAME=item.path.name,
        ZSAVEDASSETTYPE=3,
        ZTRASHEDSTATE=item.trashed,
        ZHIDDEN=item.hidden,
        ZFAVORITE=item.flag > 0,
        ZCLOUDASSETGUID="a" if is_inside else None,
        ZDATECREATED=(item.taken - datetime(2001, 1, 1)).total_seconds() - 3600,
        ZLATITUDE=item.position[0] or -180,
        ZLONGITUDE=item.position[1] or -180,
        **{"ZHASADJUSTMENTS" if is_early else "ZADJUSTMENTSSTATE": item.edited},
        **_nulls("ZCLOUDLOCALSTATE ZORIENTATION ZWIDTH ZHEIGHT ZADDEDDATE"),
    )
    tables.put(
        "ZADDITIONALASSETATTRIBUTES",
        Z_PK=key,
        ZASSET=key,
        ZORIGINALFILENAME=f"IMG_{key:04}.JPG" if is_inside else item.path.name,
        ZTIMEZONEOFFSET=3600,
        ZTITLE=item.title,
        ZASSETDESCRIPTION=tables.put("ZASSETDESCRIPTION", Z_PK=None, ZLONGDESCRIPTION=item.caption),
        **_nulls("ZORIGINALORIENTATION ZORIGINALWIDTH ZORIGINALHEIGHT ZEXIFTIMESTAMPSTRING"),
    )
    return key


def write_lightroom(folder, items):
    with _database(catalog := folder / "Family.lrcat") as tables:
        tables.declare("AgLibraryKeyword", "id_local INTEGER PRIMARY KEY, name, parent, keywordType")
        tables.declare("AgLibraryKeywordImage", "image, tag")
        tables.declare(
            "AgLibraryCollection", "id_local INTEGER PRIMARY KEY, name, parent, creationId, systemOnly"
        )
        tables.declare("AgLibraryCollectionImage", "collection, image, positionInCollection")
        tables.declare("AgLibraryCollectionContent", "collection, owningModule, content")
        for item in (item for item in items if not item.trashed):
            key = _lightroom_image(tables, item)
            for path in item.keywords:
                tag = tables.node("AgLibraryKeyword", path, lambda name, up, _: {"name": name, "parent": up})
                tables.put("AgLibraryKeywordImage", image=key, tag=tag)
            for name in (*item.people, *item.guessed):
                tag = tables.node(
                    "AgLibraryKeyword", (name,), lambda n, *_: {"name": n, "keywordType": "person"}
                )
                left, top, width, height = FACE
                corners = {"tl_x": left, "tl_y": top, "br_x": left + width, "br_y": top + height}
                face = tables.put("AgLibraryFace", id_local=None, image=key, **corners)
                tables.put(
                    "AgLibraryKeywordFace", face=face, tag=tag, userPick=name in item.people, userReject=0
                )
            if album := tables.node("AgLibraryCollection", item.album, _lightroom_collection):
                tables.put("AgLibraryCollectionImage", collection=album, image=key, positionInCollection=-key)
        tables.db.execute(
            "INSERT INTO AgLibraryCollectionContent"
            " SELECT id_local, 'com.adobe.ag.library.sortType', 'custom' FROM AgLibraryCollection"
        )
        for table in ("AgHarvestedExifMetadata", "AgLibraryIPTC", "Adobe_AdditionalMetadata"):
            tables.db.execute(f"CREATE INDEX {table}_image ON {table} (image)")
    return catalog


def _lightroom_collection(name, parent, is_album):
    kind = "collection" if is_album else "group"
    return {"name": name, "parent": parent, "creationId": f"com.adobe.ag.library.{kind}"}


def _lightroom_image(tables, item):
    top = {"id_local": None, "absolutePath": item.path.parent.as_posix(), "relativePathFromCatalog": None}
    root = tables.node("AgLibraryRootFolder", (item.path.parent,), lambda *_: top)
    file = tables.put(
        "AgLibraryFile",
        id_local=None,
        folder=tables.put("AgLibraryFolder", id_local=None, rootFolder=root, pathFromRoot=""),
        baseName=item.path.stem,
        extension=item.path.suffix[1:],
        sidecarExtensions="",
    )
    key = tables.put(
        "Adobe_images",
        id_local=None,
        rootFile=file,
        masterImage=None,
        captureTime=item.taken.isoformat(),
        originalCaptureTime="2020-01-01T10:00:00",
        orientation="BC" if item.is_portrait else "AB",
        rating=item.stars,
        pick=item.flag,
        colorLabels="",
    )
    lat, lon = item.position
    tables.put("AgHarvestedExifMetadata", image=key, cameraModelRef=1, gpsLatitude=lat, gpsLongitude=lon)
    tables.put("AgLibraryIPTC", image=key, caption=item.caption)
    packet = xmp(bag("dc:title", item.title) if item.title else "")
    tables.put("Adobe_AdditionalMetadata", image=key, xmp=len(packet).to_bytes(4) + zlib.compress(packet))
    return key


def write_digikam(folder, items):
    with _database(catalog := folder / "digikam4.db") as tables:
        tables.put("AlbumRoots", id=1, identifier="volumeid:?path=%2F", specificPath="/")
        tables.declare("Tags", "id INTEGER PRIMARY KEY, name, pid")
        tables.declare("TagProperties", "tagid, property")
        tables.declare("ImageTags", "imageid, tagid")
        tables.declare("ImageTagProperties", "imageid, tagid, property, value")
        for item in items:
            key = _digikam_image(tables, item)
            labels = {1: "Pick Label Accepted", -1: "Pick Label Rejected", 0: "Pick Label None"}
            paths = [*item.keywords, ("_Digikam_Internal_Tags_", labels[item.flag])]
            for path in (*paths, *(("Personen", name) for name in (*item.people, *item.guessed))):
                tag = tables.node("Tags", path, lambda name, parent, _: {"name": name, "pid": parent})
                if path[-1] not in item.guessed:
                    tables.put("ImageTags", imageid=key, tagid=tag)
                if path[0] == "Personen":
                    x, y, width, height = (
                        round(share * side) for share, side in zip(FACE, SIZE * 2, strict=True)
                    )
                    region = f'<rect x="{x}" y="{y}" width="{width}" height="{height}"/>'
                    kind = "tagRegion" if path[-1] in item.people else "autodetectedPerson"
                    tables.put("ImageTagProperties", imageid=key, tagid=tag, property=kind, value=region)
    return catalog


def _digikam_image(tables, item):
    row = {"id": None, "albumRoot": 1, "relativePath": item.path.parent.as_posix()}
    key = tables.put(
        "Images",
        id=None,
        album=tables.node("Albums", (item.path.parent,), lambda *_: row),
        name=item.path.name,
        status=3 if item.trashed else 1 + item.hidden,
        category=1,
        modificationDate="2024-01-01T00:00:00",
    )
    tables.put(
        "ImageInformation",
        imageid=key,
        creationDate=item.taken.isoformat(),
        digitizationDate="2020-01-01T10:00:00",
        rating=item.stars or -1,
        orientation=1,
        width=SIZE[0],
        height=SIZE[1],
    )
    tables.put(
        "ImagePositions",
        imageid=key,
        orientation=None,
        latitudeNumber=item.position[0],
        longitudeNumber=item.position[1],
    )
    for kind, text in ((1, item.caption), (3, item.title)):
        tables.put("ImageComments", id=None, imageid=key, type=kind, language="x-default", comment=text)
    return key


def write_shotwell(folder, items):
    with _database(catalog := folder / "photo.db") as tables:
        tables.declare("EventTable", "id INTEGER PRIMARY KEY, name")
        tagged = {}
        for item in items:
            key = tables.put(
                "PhotoTable",
                id=None,
                filename=item.path.as_posix(),
                filesize=item.path.stat().st_size,
                flags=4 * item.trashed + 16 * (item.flag > 0),
                exposure_time=int(item.taken.timestamp()),
                orientation=1,
                rating=-1 if item.flag < 0 else item.stars,
                title=item.title,
                comment=item.caption,
                event_id=tables.node("EventTable", item.album[-1:], lambda name, *_: {"name": name}),
                transformations="[crop]" if item.edited else None,
            )
            for name in item.people:
                face = tables.node("FaceTable", (name,), lambda name, *_: {"id": None, "name": name})
                left, top, width, height = FACE
                geometry = f"Rectangle;{left + width / 2};{top + height / 2};{width / 2};{height / 2}"
                tables.put("FaceLocationTable", face_id=face, photo_id=key, geometry=geometry)
            for path in item.keywords:
                for depth in range(1, len(path) + 1):
                    tagged.setdefault("/" + "/".join(path[:depth]), []).append(f"thumb{key:016x}")
        for name, photos in tagged.items():
            tables.put("TagTable", name=name, photo_id_list=",".join(photos) + ",")
    return catalog


WRITERS = write_apple, write_lightroom, write_digikam, write_shotwell
