-- Format 1, as released in photodesk 0.1.0. It never changes.

-- What was read from files. A photo is one content, at any number of paths.
CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    orientation INTEGER NOT NULL,
    duration REAL,
    shot_at REAL,
    stem INTEGER NOT NULL DEFAULT 0,
    edited INTEGER NOT NULL DEFAULT 0,
    fingerprint INTEGER,
    taken REAL,
    utc_offset INTEGER,
    time_span REAL,
    time_is_utc INTEGER,
    time_source TEXT,
    lat REAL,
    lon REAL,
    position_doubtful INTEGER,
    rating INTEGER,
    caption TEXT,
    camera TEXT,
    artist TEXT,
    exposure TEXT,
    turns INTEGER,
    archived INTEGER,
    from_organizer INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE TABLE cameras (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
CREATE INDEX photos_unseen ON photos (id) WHERE fingerprint ISNULL;

-- Which photos have changed, in order, so that a picture of the library can catch up. Triggers fill it.
CREATE TABLE touches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    photo INTEGER NOT NULL,
    nonce INTEGER NOT NULL DEFAULT (random())
) STRICT;
INSERT INTO touches (photo) VALUES (0);

-- The stamp is of the whole folder when all of it was last found to be known.
CREATE TABLE folders (id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, stamp BLOB) STRICT;
CREATE TABLE files (
    path BLOB PRIMARY KEY,
    folder INTEGER NOT NULL REFERENCES folders,
    folded_name TEXT NOT NULL,
    photo INTEGER NOT NULL REFERENCES photos,
    size INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    companion_stamp TEXT NOT NULL,
    missing INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX files_by_photo ON files (photo, missing, folder);
CREATE INDEX files_by_folder ON files (folder, photo);
CREATE INDEX files_by_name ON files (folded_name, photo);
CREATE INDEX photos_captioned ON photos (caption) WHERE caption NOTNULL;
CREATE INDEX files_missing ON files (photo) WHERE missing;
-- What the user added, which a rescan walks again.
CREATE TABLE roots (path BLOB PRIMARY KEY, kind TEXT NOT NULL) STRICT, WITHOUT ROWID;
-- Files that could not be read in full. Automatic scans pass over them until they change.
CREATE TABLE troubles (path BLOB PRIMARY KEY, stamps TEXT NOT NULL) STRICT, WITHOUT ROWID;
-- Keywords and albums.
CREATE TABLE found_labels (
    photo INTEGER NOT NULL REFERENCES photos,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (photo, kind, name)
) STRICT, WITHOUT ROWID;
CREATE TABLE reactions (
    photo INTEGER NOT NULL REFERENCES photos,
    name TEXT NOT NULL,
    likes INTEGER NOT NULL,
    comments INTEGER NOT NULL,
    PRIMARY KEY (photo, name)
) STRICT, WITHOUT ROWID;
CREATE TABLE friendships (one TEXT, other TEXT, PRIMARY KEY (one, other)) STRICT, WITHOUT ROWID;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Photos whose sidecars are out of date. An edit during a write gives the row a new id, so it stays.
CREATE TABLE unsynced (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    photo INTEGER NOT NULL UNIQUE REFERENCES photos
) STRICT;
-- The user's facts as written to sidecars. Read back they are no news, or undo could not take them away.
CREATE TABLE echoes (
    photo INTEGER NOT NULL REFERENCES photos,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (photo, field, value)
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
    source TEXT,  -- none where a file gave only the box for a name from the user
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
    box TEXT,  -- its edges; empty where the user took a file's box away
    PRIMARY KEY (photo, person)
) STRICT, WITHOUT ROWID;
CREATE TABLE person_facts (
    person INTEGER PRIMARY KEY REFERENCES people,
    nicknames TEXT NOT NULL,
    born TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    cover INTEGER REFERENCES photos
) STRICT;
-- Who a renamed or merged person now is, for files that still have the old name.
CREATE TABLE aliases (
    person INTEGER PRIMARY KEY REFERENCES people,
    now INTEGER NOT NULL REFERENCES people
) STRICT;
-- What the user has said of a face that has no name. Faces with the same part are one person.
CREATE TABLE face_marks (
    photo INTEGER NOT NULL REFERENCES photos,
    box TEXT NOT NULL,
    mark TEXT NOT NULL,
    part INTEGER NOT NULL,
    PRIMARY KEY (photo, box)
) STRICT, WITHOUT ROWID;

CREATE TABLE done (photo INTEGER PRIMARY KEY REFERENCES photos) STRICT;
CREATE TABLE ratings (
    photo INTEGER PRIMARY KEY REFERENCES photos,
    stars INTEGER NOT NULL CHECK (stars BETWEEN -1 AND 5),
    earlier INTEGER NOT NULL
) STRICT;
CREATE TABLE times (
    photo INTEGER PRIMARY KEY REFERENCES photos,
    taken REAL NOT NULL,
    utc_offset INTEGER,
    span REAL NOT NULL
) STRICT;
-- A row without a position takes the file's away.
CREATE TABLE positions (photo INTEGER PRIMARY KEY REFERENCES photos, lat REAL, lon REAL) STRICT;
CREATE TABLE captions (photo INTEGER PRIMARY KEY REFERENCES photos, caption TEXT NOT NULL) STRICT;
CREATE TABLE turns (photo INTEGER PRIMARY KEY REFERENCES photos, turns INTEGER NOT NULL) STRICT;
CREATE TABLE label_edits (
    photo INTEGER NOT NULL REFERENCES photos,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    present INTEGER NOT NULL,
    PRIMARY KEY (photo, kind, name)
) STRICT, WITHOUT ROWID;
-- Photos with the same number are one event.
CREATE TABLE event_marks (
    photo INTEGER PRIMARY KEY REFERENCES photos,
    number INTEGER NOT NULL,
    title TEXT NOT NULL
) STRICT;
CREATE TABLE place_names (lat REAL, lon REAL, name TEXT NOT NULL, PRIMARY KEY (lat, lon)) STRICT;
CREATE TABLE event_types (photo INTEGER PRIMARY KEY REFERENCES photos, occasion TEXT NOT NULL) STRICT;
-- Whose photos are those of a camera or a folder.
CREATE TABLE owners (kind TEXT, source TEXT, name TEXT NOT NULL, PRIMARY KEY (kind, source)) STRICT;
-- An album that was a summary: of what, how dense, and the highest photo id that it has seen.
CREATE TABLE summaries (
    album TEXT PRIMARY KEY,
    query TEXT NOT NULL,
    share REAL NOT NULL,
    newest INTEGER NOT NULL
) STRICT;
CREATE TABLE covers (photo INTEGER PRIMARY KEY REFERENCES photos) STRICT;
CREATE TABLE removed (photo INTEGER PRIMARY KEY REFERENCES photos) STRICT;
CREATE TABLE searches (name TEXT PRIMARY KEY, query TEXT NOT NULL) STRICT;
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
    WHERE source NOTNULL
    AND NOT EXISTS (SELECT 1 FROM decisions WHERE photo = found.photo AND person = found.person);
CREATE VIEW labels AS
    SELECT photo, kind, name FROM label_edits WHERE present
    UNION ALL
    SELECT photo, kind, name FROM found_labels AS found WHERE NOT EXISTS
        (SELECT 1 FROM label_edits WHERE photo = found.photo AND kind = found.kind AND name = found.name)
    -- Other programs repeat a person as a keyword, which goes when the name is taken off.
    AND NOT EXISTS (SELECT 1 FROM decisions JOIN people ON id = person
        WHERE photo = found.photo AND verdict != 'confirmed'
        AND people.name = found.name AND kind = 'keyword');
-- Each photo with the user's corrections laid over what its files say.
CREATE VIEW corrected AS SELECT
    id, digest, kind, width, height, orientation, duration, camera, artist, exposure, archived,
    shot_at, stem, edited, rating,
    coalesce(times.taken, photos.taken) AS taken,
    iif(times.photo, times.utc_offset, photos.utc_offset) AS utc_offset,
    coalesce(span, time_span, 0) AS span,
    iif(times.photo, 0, coalesce(time_is_utc, 0)) AS is_utc,
    iif(times.photo, 'USER', time_source) AS time_source,
    iif(positions.photo, positions.lat, photos.lat) AS lat,
    iif(positions.photo, positions.lon, photos.lon) AS lon,
    iif(positions.photo, 0, position_doubtful) AS position_doubtful,
    nullif(coalesce(captions.caption, photos.caption), '') AS caption,
    coalesce(turns.turns, photos.turns, 0) AS turns
FROM photos
    LEFT JOIN times ON times.photo = id
    LEFT JOIN positions ON positions.photo = id
    LEFT JOIN captions ON captions.photo = id
    LEFT JOIN turns ON turns.photo = id;
CREATE TRIGGER touch_0 AFTER INSERT ON files BEGIN INSERT INTO touches (photo) VALUES (new.photo);UPDATE folders SET stamp = NULL WHERE id = new.folder AND stamp NOTNULL; END;
CREATE TRIGGER touch_1 AFTER UPDATE ON files BEGIN INSERT INTO touches (photo) VALUES (new.photo);UPDATE folders SET stamp = NULL WHERE id = new.folder AND stamp NOTNULL; END;
CREATE TRIGGER touch_2 AFTER DELETE ON files BEGIN INSERT INTO touches (photo) VALUES (old.photo);UPDATE folders SET stamp = NULL WHERE id = old.folder AND stamp NOTNULL; END;
CREATE TRIGGER touch_3 AFTER INSERT ON decisions BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_4 AFTER UPDATE ON decisions BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_5 AFTER DELETE ON decisions BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_6 AFTER INSERT ON found_names BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_7 AFTER UPDATE ON found_names BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_8 AFTER DELETE ON found_names BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_9 AFTER INSERT ON done BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_10 AFTER UPDATE ON done BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_11 AFTER DELETE ON done BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_12 AFTER INSERT ON ratings BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_13 AFTER UPDATE ON ratings BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_14 AFTER DELETE ON ratings BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_15 AFTER INSERT ON times BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_16 AFTER UPDATE ON times BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_17 AFTER DELETE ON times BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_18 AFTER INSERT ON positions BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_19 AFTER UPDATE ON positions BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_20 AFTER DELETE ON positions BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_21 AFTER INSERT ON turns BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_22 AFTER UPDATE ON turns BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_23 AFTER DELETE ON turns BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_24 AFTER INSERT ON covers BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_25 AFTER UPDATE ON covers BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_26 AFTER DELETE ON covers BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_27 AFTER INSERT ON removed BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_28 AFTER UPDATE ON removed BEGIN INSERT INTO touches (photo) VALUES (new.photo); END;
CREATE TRIGGER touch_29 AFTER DELETE ON removed BEGIN INSERT INTO touches (photo) VALUES (old.photo); END;
CREATE TRIGGER touch_30 AFTER INSERT ON photos BEGIN INSERT INTO touches (photo) VALUES (new.id); END;
CREATE TRIGGER touch_31 AFTER UPDATE ON photos WHEN new.fingerprint IS old.fingerprint OR new.digest != old.digest BEGIN INSERT INTO touches (photo) VALUES (new.id); END;
