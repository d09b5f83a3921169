-- Format 2. The functions that are not SQLite's own are in format_2.py.

DROP VIEW confirmed_names;
DROP VIEW labels;
DROP VIEW corrected;
DROP TRIGGER touch_0;
DROP TRIGGER touch_1;
DROP TRIGGER touch_2;
DROP TRIGGER touch_3;
DROP TRIGGER touch_4;
DROP TRIGGER touch_5;
DROP TRIGGER touch_6;
DROP TRIGGER touch_7;
DROP TRIGGER touch_8;
DROP TRIGGER touch_9;
DROP TRIGGER touch_10;
DROP TRIGGER touch_11;
DROP TRIGGER touch_12;
DROP TRIGGER touch_13;
DROP TRIGGER touch_14;
DROP TRIGGER touch_15;
DROP TRIGGER touch_16;
DROP TRIGGER touch_17;
DROP TRIGGER touch_18;
DROP TRIGGER touch_19;
DROP TRIGGER touch_20;
DROP TRIGGER touch_21;
DROP TRIGGER touch_22;
DROP TRIGGER touch_23;
DROP TRIGGER touch_24;
DROP TRIGGER touch_25;
DROP TRIGGER touch_26;
DROP TRIGGER touch_27;
DROP TRIGGER touch_28;
DROP TRIGGER touch_29;
DROP TRIGGER touch_30;
DROP TRIGGER touch_31;

ALTER TABLE touches RENAME TO change_log;
ALTER TABLE troubles RENAME TO unreadable_files;
ALTER TABLE echoes RENAME TO written_values;
ALTER TABLE unsynced RENAME TO sidecar_queue;
ALTER TABLE photos RENAME COLUMN turns TO rotation;
ALTER TABLE photos RENAME COLUMN fingerprint TO perceptual_hash;

-- A transform is JSON, as model/transform.py writes it. It replaces the rotation that another organizer gave.
CREATE TABLE transforms (photo INTEGER PRIMARY KEY REFERENCES photos, transform TEXT NOT NULL) STRICT;
INSERT INTO transforms SELECT photo, transform_of_turns(turns) FROM turns;
DROP TABLE turns;

-- A step names the columns of its rows, so that it can be undone whatever columns come later.
-- Its time is in seconds since 1970, and unknown for steps from format 1.
ALTER TABLE history ADD COLUMN made_at REAL;
UPDATE history SET rows = with_column_names(rows);
-- A long job adds to its step batch by batch. These rows come after the step's own, in the order of their ids.
CREATE TABLE history_parts (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL REFERENCES history ON DELETE CASCADE,
    rows TEXT NOT NULL
) STRICT;
CREATE INDEX history_parts_by_step ON history_parts (step);

-- A folder's path is relative to its root, with / between levels, so a root can move by one update.
-- A root of the kind 'anchor' holds one folder that the user did not add as a whole, and is not walked.
CREATE TABLE new_roots (id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, kind TEXT NOT NULL) STRICT;
INSERT INTO new_roots (path, kind) SELECT path, kind FROM roots;
CREATE TABLE new_folders (
    id INTEGER PRIMARY KEY,
    root INTEGER NOT NULL REFERENCES roots,
    path BLOB NOT NULL,
    stamp BLOB,
    UNIQUE (root, path)
) STRICT;
INSERT OR IGNORE INTO new_folders (id, root, path)
    SELECT folders.id, new_roots.id, relative_path(folders.path, new_roots.path)
    FROM new_roots JOIN folders ON folders.path >= new_roots.path
        AND folders.path < CAST(new_roots.path || X'FFFF' AS BLOB)
    WHERE kind = 'folder' AND relative_path(folders.path, new_roots.path) NOTNULL;
REPLACE INTO new_roots (path, kind)
    SELECT path, 'anchor' FROM folders WHERE id NOT IN (SELECT id FROM new_folders);
INSERT INTO new_folders (id, root, path)
    SELECT folders.id, new_roots.id, X'' FROM folders JOIN new_roots USING (path) WHERE kind = 'anchor';
CREATE TABLE new_files (
    folder INTEGER NOT NULL REFERENCES folders,
    name BLOB NOT NULL,
    folded_name TEXT NOT NULL,
    photo INTEGER NOT NULL REFERENCES photos,
    size INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    companion_stamp TEXT NOT NULL,
    missing INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (folder, name)
) STRICT, WITHOUT ROWID;
INSERT INTO new_files
    SELECT folder, file_name(path), folded_name, photo, size, stamp, companion_stamp, missing FROM files;
DROP TABLE files;
DROP TABLE folders;
DROP TABLE roots;
ALTER TABLE new_roots RENAME TO roots;
ALTER TABLE new_folders RENAME TO folders;
ALTER TABLE new_files RENAME TO files;
CREATE INDEX files_by_photo ON files (photo, missing, folder);
CREATE INDEX files_by_folder ON files (folder, photo);
CREATE INDEX files_by_name ON files (folded_name, photo);
CREATE INDEX files_missing ON files (photo) WHERE missing;
-- Where roots used to be, so that a saved search by path still finds its photos.
CREATE TABLE root_moves (old BLOB PRIMARY KEY, new BLOB NOT NULL) STRICT, WITHOUT ROWID;

-- What each source (a file's own metadata, a sidecar, another organizer) said when last read or written.
-- It is the base of the three-way merge. A row outlives its file, as a sidecar may outlive its photo.
CREATE TABLE baselines (
    photo INTEGER NOT NULL REFERENCES photos,
    folder INTEGER NOT NULL REFERENCES folders,
    name BLOB NOT NULL,  -- of the photo's file
    source TEXT NOT NULL,
    anchor BLOB NOT NULL,  -- the part of that name by which the source is found
    claims TEXT NOT NULL,
    ours TEXT NOT NULL,  -- the names in it that photodesk put there
    misplaced INTEGER NOT NULL,  -- it describes another photo
    superseded INTEGER NOT NULL DEFAULT 0,  -- the source has since said something else, or gone
    writing INTEGER NOT NULL DEFAULT 0,  -- a write has begun, and its outcome is not known
    PRIMARY KEY (photo, folder, name, source)
) STRICT;
CREATE INDEX baselines_by_anchor ON baselines (folder, anchor);
-- Format 1 kept no baselines, so this is what a file's sidecars probably said. Its next reading uses the rows up.
CREATE TABLE presumed_values (
    photo INTEGER NOT NULL REFERENCES photos,
    folder INTEGER NOT NULL,
    name BLOB NOT NULL,  -- of the photo's file
    field TEXT NOT NULL,  -- as in written_values, or 'found name' for a name that another program wrote
    value TEXT NOT NULL,
    is_sure INTEGER NOT NULL,  -- 0 if a write may have failed, or if only another copy's sidecar may have said it
    PRIMARY KEY (photo, folder, name, field, value)
) STRICT, WITHOUT ROWID;
INSERT INTO presumed_values
    SELECT photo, folder, name, field, value,
        photo NOT IN (SELECT photo FROM sidecar_queue)
        AND (SELECT count(*) FROM files AS copies WHERE copies.photo = said.photo) = 1
    FROM (
        SELECT photo, field, value FROM written_values WHERE field IN ('name', 'keyword', 'rating', 'caption')
        UNION ALL
        SELECT photo, 'found name', name FROM found_names JOIN people ON id = person WHERE source = 'XMP sidecars'
    ) AS said JOIN files USING (photo);
-- A sidecar's checksum and time lead to its photo, so that it is known again beside another one.
CREATE TABLE sidecar_owners (
    signature TEXT NOT NULL,
    photo INTEGER NOT NULL REFERENCES photos,
    PRIMARY KEY (signature, photo)
) STRICT, WITHOUT ROWID;
-- The contents that a photo had before it was edited elsewhere, which its sidecars may still name.
CREATE TABLE former_digests (
    digest BLOB NOT NULL,
    photo INTEGER NOT NULL REFERENCES photos,
    PRIMARY KEY (digest, photo)
) STRICT, WITHOUT ROWID;
CREATE INDEX photos_by_shot ON photos (shot_at);
-- The zeros at the end of the file, which a copy that was under way may have filled since.
ALTER TABLE photos ADD COLUMN unfilled INTEGER NOT NULL DEFAULT 0;

-- Format 1 called Picasa's hidden photos archived. Takeout, unlike Picasa, also marks those that are not.
ALTER TABLE photos ADD COLUMN hidden INTEGER;
UPDATE photos SET hidden = 1 WHERE archived AND time_source IS NOT 'TAKEOUT' AND id NOT IN (
    SELECT photo FROM files WHERE folder IN
        (SELECT folder FROM files JOIN photos ON id = photo WHERE archived = 0)
);
-- Format 1 did not note Takeout's Locked Folder. This asks for the JSON files to be read before any listing.
INSERT INTO settings (name, value) SELECT 'locked folder unread', 'true'
    WHERE EXISTS (SELECT 1 FROM photos WHERE archived NOTNULL AND hidden ISNULL);
CREATE TABLE hidden_photos (photo INTEGER PRIMARY KEY REFERENCES photos, hidden INTEGER NOT NULL) STRICT;

-- A time from an organizer now says how far it is trusted, so that a new organizer needs no code here.
UPDATE photos SET time_source = CASE time_source
    WHEN 'KPHOTOALBUM' THEN 'ORGANIZER:KPhotoAlbum'
    WHEN 'KPHOTOALBUM_UNBACKED' THEN 'ORGANIZER_GUESS:KPhotoAlbum'
    WHEN 'TAKEOUT' THEN 'ORGANIZER_FALLBACK:Google Takeout'
END WHERE time_source IN ('KPHOTOALBUM', 'KPHOTOALBUM_UNBACKED', 'TAKEOUT');

-- Likes and comments from files get a table of their own. Those that the user loaded stay in `reactions`.
CREATE TABLE found_reactions (
    photo INTEGER NOT NULL REFERENCES photos,
    name TEXT NOT NULL,
    likes INTEGER NOT NULL,
    comments INTEGER NOT NULL,
    PRIMARY KEY (photo, name)
) STRICT, WITHOUT ROWID;
INSERT INTO found_reactions SELECT * FROM reactions WHERE (photo, name) NOT IN (
    SELECT json_extract(value, '$[0][0]'), json_extract(value, '$[0][1]')
    FROM history, json_each(rows, '$.reactions.rows')
    WHERE NOT undone
);
DELETE FROM reactions WHERE (photo, name) IN (SELECT photo, name FROM found_reactions);

-- A person keeps their id for good. `people` has the name under which they were first met, and
-- `person_names` those that the user gave them later, of which at most one is current.
CREATE TABLE new_people (id INTEGER PRIMARY KEY, name TEXT NOT NULL, caseless TEXT NOT NULL) STRICT;
INSERT INTO new_people SELECT id, name, caseless FROM people;
DROP TABLE people;
ALTER TABLE new_people RENAME TO people;
CREATE INDEX people_caseless ON people (caseless);
CREATE TABLE person_names (
    person INTEGER NOT NULL REFERENCES people,
    name TEXT NOT NULL,
    caseless TEXT NOT NULL,
    is_current INTEGER NOT NULL,
    PRIMARY KEY (person, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX person_names_caseless ON person_names (caseless);

-- The verdict 'withdrawn' records that another program took a name or a keyword away.
CREATE TABLE new_decisions (
    photo INTEGER NOT NULL REFERENCES photos,
    person INTEGER NOT NULL REFERENCES people,
    verdict TEXT NOT NULL CHECK (verdict IN ('confirmed', 'removed', 'rejected', 'withdrawn')),
    box TEXT,  -- its edges; empty where a file's box was taken away
    PRIMARY KEY (photo, person)
) STRICT, WITHOUT ROWID;
INSERT INTO new_decisions SELECT photo, person, verdict, box FROM decisions;
DROP TABLE decisions;
ALTER TABLE new_decisions RENAME TO decisions;
CREATE INDEX decisions_by_person ON decisions (person);
CREATE INDEX found_names_by_person ON found_names (person);
CREATE TABLE new_label_edits (
    photo INTEGER NOT NULL REFERENCES photos,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('confirmed', 'removed', 'withdrawn')),
    PRIMARY KEY (photo, kind, name)
) STRICT, WITHOUT ROWID;
INSERT INTO new_label_edits SELECT photo, kind, name, iif(present, 'confirmed', 'removed') FROM label_edits;
DROP TABLE label_edits;
ALTER TABLE new_label_edits RENAME TO label_edits;

-- Other programs repeat a person as a keyword. Only such a keyword goes when the name is taken off.
ALTER TABLE found_labels ADD COLUMN repeats INTEGER REFERENCES people;
UPDATE found_labels SET repeats = (
    SELECT person FROM found_names JOIN people ON id = person
    WHERE photo = found_labels.photo AND people.name = found_labels.name AND source NOTNULL
) WHERE kind = 'keyword';

-- A motion photo holds a video from this byte on. An animated file, such as a GIF, moves by itself.
ALTER TABLE photos ADD COLUMN clip_offset INTEGER;
ALTER TABLE photos ADD COLUMN animated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE photos ADD COLUMN lens TEXT;

-- An organizer that renames its files, as Apple Photos does, still knows the name that each came with.
ALTER TABLE photos ADD COLUMN original_name TEXT;
ALTER TABLE photos ADD COLUMN title TEXT;
CREATE INDEX photos_titled ON photos (title) WHERE title NOTNULL;
CREATE TABLE titles (photo INTEGER PRIMARY KEY REFERENCES photos, title TEXT NOT NULL) STRICT;

ALTER TABLE photos ADD COLUMN favourite INTEGER;
CREATE TABLE favourites (photo INTEGER PRIMARY KEY REFERENCES photos, favourite INTEGER NOT NULL) STRICT;

-- An import holds the photos from its first to the next import's first. Its time is in seconds since 1970.
CREATE TABLE imports (first_photo INTEGER PRIMARY KEY REFERENCES photos, added_at REAL NOT NULL) STRICT;

-- An album with photos needs no row here. One with a row exists even when it is empty. The top folder is ''.
CREATE TABLE albums (name TEXT PRIMARY KEY, folder TEXT NOT NULL, cover INTEGER REFERENCES photos) STRICT;
CREATE TABLE album_folders (name TEXT PRIMARY KEY, parent TEXT NOT NULL) STRICT;
-- An import has put these albums into their folders, which it does only once.
CREATE TABLE filed_albums (name TEXT PRIMARY KEY) STRICT;
CREATE TABLE album_order (
    photo INTEGER NOT NULL REFERENCES photos,
    album TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (photo, album)
) STRICT, WITHOUT ROWID;

-- Each photo's keyword has its own place in the tree: the names above it, with char(31) between them.
ALTER TABLE found_labels ADD COLUMN parents TEXT NOT NULL DEFAULT '';
CREATE TABLE keyword_places (
    photo INTEGER NOT NULL REFERENCES photos,
    name TEXT NOT NULL,
    parents TEXT NOT NULL,
    PRIMARY KEY (photo, name)
) STRICT, WITHOUT ROWID;

CREATE VIEW current_names AS SELECT
    id AS person,
    coalesce((SELECT name FROM person_names WHERE person = id AND is_current), name) AS name
FROM people;
CREATE VIEW spellings AS
    SELECT id AS person, name, caseless FROM people
    UNION ALL
    SELECT person, name, caseless FROM person_names;
CREATE VIEW confirmed_names AS
    SELECT photo, person FROM decisions WHERE verdict = 'confirmed'
    UNION ALL
    SELECT photo, person FROM found_names AS found
    WHERE source NOTNULL
    AND NOT EXISTS (SELECT 1 FROM decisions WHERE photo = found.photo AND person = found.person);
CREATE VIEW labels AS
    SELECT photo, kind, name FROM label_edits WHERE verdict = 'confirmed'
    UNION ALL
    SELECT photo, kind, name FROM found_labels AS found
    WHERE NOT EXISTS
        (SELECT 1 FROM label_edits WHERE photo = found.photo AND kind = found.kind AND name = found.name)
    AND (repeats ISNULL OR (
        NOT EXISTS
            (SELECT 1 FROM decisions WHERE photo = found.photo AND person = repeats AND verdict != 'confirmed')
        AND NOT EXISTS
            (SELECT 1 FROM person_names WHERE person = repeats AND is_current AND name != found.name)
    ));
CREATE VIEW keyword_paths AS SELECT photo, name, ltrim(coalesce(
    (SELECT parents FROM keyword_places WHERE photo = labels.photo AND name = labels.name),
    (SELECT parents FROM found_labels WHERE photo = labels.photo AND kind = 'keyword' AND name = labels.name),
    ''
) || char(31) || name, char(31)) AS path FROM labels WHERE kind = 'keyword';

CREATE VIEW all_reactions AS
    SELECT photo, name, likes, comments FROM reactions
    UNION ALL
    SELECT photo, name, likes, comments FROM found_reactions AS found
    WHERE NOT EXISTS (SELECT 1 FROM reactions WHERE photo = found.photo AND name = found.name);
-- Each photo with the user's corrections laid over what its files say.
CREATE VIEW corrected AS SELECT
    id, digest, kind, width, height, orientation, duration, camera, artist, exposure, archived,
    shot_at, stem, edited, rating, clip_offset, animated, lens, original_name,
    nullif(coalesce(titles.title, photos.title), '') AS title,
    coalesce(favourites.favourite, photos.favourite, 0) AS favourite,
    coalesce(times.taken, photos.taken) AS taken,
    iif(times.photo, times.utc_offset, photos.utc_offset) AS utc_offset,
    coalesce(span, time_span, 0) AS span,
    iif(times.photo, 0, coalesce(time_is_utc, 0)) AS is_utc,
    iif(times.photo, 'USER', time_source) AS time_source,
    iif(positions.photo, positions.lat, photos.lat) AS lat,
    iif(positions.photo, positions.lon, photos.lon) AS lon,
    iif(positions.photo, 0, position_doubtful) AS position_doubtful,
    nullif(coalesce(captions.caption, photos.caption), '') AS caption,
    coalesce(transforms.transform, CASE rotation
        WHEN 1 THEN '{"orientation":6}' WHEN 2 THEN '{"orientation":3}' WHEN 3 THEN '{"orientation":8}'
    END) AS transform,
    coalesce(hidden_photos.hidden, photos.hidden, 0) AS hidden
FROM photos
    LEFT JOIN favourites ON favourites.photo = id
    LEFT JOIN times ON times.photo = id
    LEFT JOIN positions ON positions.photo = id
    LEFT JOIN titles ON titles.photo = id
    LEFT JOIN captions ON captions.photo = id
    LEFT JOIN transforms ON transforms.photo = id
    LEFT JOIN hidden_photos ON hidden_photos.photo = id;

-- These people and periods stay out of memories. A period is written as in a date: term.
ALTER TABLE person_facts ADD COLUMN kept_out INTEGER NOT NULL DEFAULT 0;
CREATE TABLE kept_out_periods (period TEXT PRIMARY KEY) STRICT;

UPDATE settings SET name = 'sidecar naming', value = iif(value = 'true', '"base"', '"long"')
    WHERE name = 'sidecar base names';

-- These fill the change log, and mark a folder as changed when any of its files is.
CREATE TRIGGER log_photos_insert AFTER INSERT ON photos BEGIN
    INSERT INTO change_log (photo) VALUES (new.id);
END;
CREATE TRIGGER log_photos_update AFTER UPDATE ON photos
WHEN new.perceptual_hash IS old.perceptual_hash OR new.digest != old.digest BEGIN
    INSERT INTO change_log (photo) VALUES (new.id);
END;
CREATE TRIGGER log_files_insert AFTER INSERT ON files BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
    UPDATE folders SET stamp = NULL WHERE id = new.folder AND stamp NOTNULL;
END;
CREATE TRIGGER log_files_update AFTER UPDATE ON files BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
    UPDATE folders SET stamp = NULL WHERE id = new.folder AND stamp NOTNULL;
END;
CREATE TRIGGER log_files_delete AFTER DELETE ON files BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
    UPDATE folders SET stamp = NULL WHERE id = old.folder AND stamp NOTNULL;
END;
CREATE TRIGGER log_decisions_insert AFTER INSERT ON decisions BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_decisions_update AFTER UPDATE ON decisions BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_decisions_delete AFTER DELETE ON decisions BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_found_names_insert AFTER INSERT ON found_names BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_found_names_update AFTER UPDATE ON found_names BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_found_names_delete AFTER DELETE ON found_names BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_done_insert AFTER INSERT ON done BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_done_update AFTER UPDATE ON done BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_done_delete AFTER DELETE ON done BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_ratings_insert AFTER INSERT ON ratings BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_ratings_update AFTER UPDATE ON ratings BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_ratings_delete AFTER DELETE ON ratings BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_times_insert AFTER INSERT ON times BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_times_update AFTER UPDATE ON times BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_times_delete AFTER DELETE ON times BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_positions_insert AFTER INSERT ON positions BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_positions_update AFTER UPDATE ON positions BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_positions_delete AFTER DELETE ON positions BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_transforms_insert AFTER INSERT ON transforms BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_transforms_update AFTER UPDATE ON transforms BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_transforms_delete AFTER DELETE ON transforms BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_covers_insert AFTER INSERT ON covers BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_covers_update AFTER UPDATE ON covers BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_covers_delete AFTER DELETE ON covers BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_removed_insert AFTER INSERT ON removed BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_removed_update AFTER UPDATE ON removed BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_removed_delete AFTER DELETE ON removed BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_hidden_photos_insert AFTER INSERT ON hidden_photos BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_hidden_photos_update AFTER UPDATE ON hidden_photos BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_hidden_photos_delete AFTER DELETE ON hidden_photos BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
CREATE TRIGGER log_favourites_insert AFTER INSERT ON favourites BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_favourites_update AFTER UPDATE ON favourites BEGIN
    INSERT INTO change_log (photo) VALUES (new.photo);
END;
CREATE TRIGGER log_favourites_delete AFTER DELETE ON favourites BEGIN
    INSERT INTO change_log (photo) VALUES (old.photo);
END;
