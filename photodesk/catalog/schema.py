"""The tables, as the steps that build them. A library's format version is the number of steps it has had.

Once a step is released it never changes: add another.
"""

APPLICATION_ID = 0x50446B31

_FIRST = """
-- What was read from files. A photo is one content, at any number of paths.
CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    taken REAL,
    utc_offset INTEGER,
    time_source TEXT,
    lat REAL,
    lon REAL,
    rating INTEGER,
    caption TEXT,
    camera TEXT
) STRICT;
CREATE TABLE files (
    path BLOB PRIMARY KEY,
    folder BLOB NOT NULL,
    photo INTEGER NOT NULL REFERENCES photos,
    size INTEGER NOT NULL,
    stamp TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX files_by_photo ON files (photo);
CREATE INDEX files_by_folder ON files (folder, photo);
CREATE TABLE keywords (
    photo INTEGER NOT NULL REFERENCES photos,
    keyword TEXT NOT NULL,
    PRIMARY KEY (photo, keyword)
) STRICT, WITHOUT ROWID;

-- A person is never deleted, so the history can always refer to one. One who is in no photo does not show.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    caseless TEXT NOT NULL
) STRICT;
CREATE INDEX people_caseless ON people (caseless);
CREATE TABLE found_names (
    photo INTEGER NOT NULL REFERENCES photos,
    person INTEGER NOT NULL REFERENCES people,
    source TEXT NOT NULL,
    box_left REAL,
    box_top REAL,
    box_right REAL,
    box_bottom REAL,
    PRIMARY KEY (photo, person)
) STRICT, WITHOUT ROWID;

-- The user's own facts. They are written only through the journal, and they outrank the files.
CREATE TABLE decisions (
    photo INTEGER NOT NULL REFERENCES photos,
    person INTEGER NOT NULL REFERENCES people,
    verdict TEXT NOT NULL CHECK (verdict IN ('confirmed', 'removed', 'rejected')),
    PRIMARY KEY (photo, person)
) STRICT, WITHOUT ROWID;
CREATE TABLE done (photo INTEGER PRIMARY KEY REFERENCES photos) STRICT;
CREATE TABLE ratings (
    photo INTEGER PRIMARY KEY REFERENCES photos,
    stars INTEGER NOT NULL CHECK (stars BETWEEN -1 AND 5)
) STRICT;
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    rows TEXT NOT NULL
) STRICT;
CREATE INDEX history_by_state ON history (undone, id);

CREATE VIEW confirmed_names AS
    SELECT photo, person FROM decisions WHERE verdict = 'confirmed'
    UNION ALL
    SELECT photo, person FROM found_names AS found
    WHERE NOT EXISTS (SELECT 1 FROM decisions WHERE photo = found.photo AND person = found.person);
"""

STEPS = (_FIRST,)
