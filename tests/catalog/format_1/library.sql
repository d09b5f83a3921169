BEGIN TRANSACTION;
CREATE TABLE aliases (
    person INTEGER PRIMARY KEY REFERENCES people,
    now INTEGER NOT NULL REFERENCES people
) STRICT;
INSERT INTO "aliases" VALUES(3,4);
CREATE TABLE cameras (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
CREATE TABLE captions (photo INTEGER PRIMARY KEY REFERENCES photos, caption TEXT NOT NULL) STRICT;
INSERT INTO "captions" VALUES(2,'Grüße <b>');
CREATE TABLE covers (photo INTEGER PRIMARY KEY REFERENCES photos) STRICT;
CREATE TABLE decisions (
    photo INTEGER NOT NULL REFERENCES photos,
    person INTEGER NOT NULL REFERENCES people,
    verdict TEXT NOT NULL CHECK (verdict IN ('confirmed', 'removed', 'rejected')),
    box TEXT,  -- its edges; empty where the user took a file's box away
    PRIMARY KEY (photo, person)
) STRICT, WITHOUT ROWID;
INSERT INTO "decisions" VALUES(1,2,'removed',NULL);
INSERT INTO "decisions" VALUES(1,3,'removed',NULL);
INSERT INTO "decisions" VALUES(1,4,'confirmed',NULL);
INSERT INTO "decisions" VALUES(2,3,'removed',NULL);
INSERT INTO "decisions" VALUES(2,4,'confirmed',NULL);
INSERT INTO "decisions" VALUES(3,3,'removed',NULL);
INSERT INTO "decisions" VALUES(3,4,'confirmed',NULL);
INSERT INTO "decisions" VALUES(5,4,'confirmed','0.10000 0.20000 0.30000 0.50000');
INSERT INTO "decisions" VALUES(6,4,'rejected',NULL);
CREATE TABLE done (photo INTEGER PRIMARY KEY REFERENCES photos) STRICT;
INSERT INTO "done" VALUES(2);
CREATE TABLE echoes (
    photo INTEGER NOT NULL REFERENCES photos,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (photo, field, value)
) STRICT, WITHOUT ROWID;
INSERT INTO "echoes" VALUES(1,'name','Ada');
INSERT INTO "echoes" VALUES(1,'rating','4');
INSERT INTO "echoes" VALUES(2,'caption','"Gr\u00fc\u00dfe <b>"');
INSERT INTO "echoes" VALUES(2,'name','Ada');
INSERT INTO "echoes" VALUES(2,'position','[38.71, -9.14]');
INSERT INTO "echoes" VALUES(3,'name','Ada');
INSERT INTO "echoes" VALUES(3,'taken','1562151600.0');
INSERT INTO "echoes" VALUES(5,'name','Ada');
CREATE TABLE event_marks (
    photo INTEGER PRIMARY KEY REFERENCES photos,
    number INTEGER NOT NULL,
    title TEXT NOT NULL
) STRICT;
INSERT INTO "event_marks" VALUES(2,1,'Reunion');
INSERT INTO "event_marks" VALUES(3,1,'Reunion');
CREATE TABLE event_types (photo INTEGER PRIMARY KEY REFERENCES photos, occasion TEXT NOT NULL) STRICT;
CREATE TABLE face_marks (
    photo INTEGER NOT NULL REFERENCES photos,
    box TEXT NOT NULL,
    mark TEXT NOT NULL,
    part INTEGER NOT NULL,
    PRIMARY KEY (photo, box)
) STRICT, WITHOUT ROWID;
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
INSERT INTO "files" VALUES(X'2F70686F746F732F7069636173612F642E6A7067',3,'d.jpg',4,787,'787:1798878171781965582','written',0);
INSERT INTO "files" VALUES(X'2F70686F746F732F7069636173612F652E6A7067',3,'e.jpg',5,793,'793:1798878171782137278','written',0);
INSERT INTO "files" VALUES(X'2F70686F746F732F73696E676C652F682E6A7067',5,'h.jpg',8,793,'793:1798878171782555012','written',0);
INSERT INTO "files" VALUES(X'2F70686F746F732F74616B656F75742F662E6A7067',4,'f.jpg',6,794,'794:1798878171782275835','written',0);
INSERT INTO "files" VALUES(X'2F70686F746F732F74616B656F75742F672E6A7067',4,'g.jpg',7,785,'785:1798878171782394352','written',0);
INSERT INTO "files" VALUES(X'2F70686F746F732F747269702F612E6A7067',1,'a.jpg',1,789,'789:1798878171781477914','written',0);
INSERT INTO "files" VALUES(X'2F70686F746F732F747269702F622E6A7067',1,'b.jpg',2,787,'787:1798878171781657923','written',0);
INSERT INTO "files" VALUES(X'2F70686F746F732F747269702F64617920322F632E6A7067',2,'c.jpg',3,785,'785:1798878171781812273','written',0);
CREATE TABLE folders (id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, stamp BLOB) STRICT;
INSERT INTO "folders" VALUES(1,X'2F70686F746F732F74726970',NULL);
INSERT INTO "folders" VALUES(2,X'2F70686F746F732F747269702F6461792032',NULL);
INSERT INTO "folders" VALUES(3,X'2F70686F746F732F706963617361',NULL);
INSERT INTO "folders" VALUES(4,X'2F70686F746F732F74616B656F7574',NULL);
INSERT INTO "folders" VALUES(5,X'2F70686F746F732F73696E676C65',NULL);
CREATE TABLE found_labels (
    photo INTEGER NOT NULL REFERENCES photos,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (photo, kind, name)
) STRICT, WITHOUT ROWID;
INSERT INTO "found_labels" VALUES(1,'keyword','Joe');
INSERT INTO "found_labels" VALUES(1,'keyword','sea');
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
INSERT INTO "found_names" VALUES(1,1,'XMP sidecars',NULL,NULL,NULL,NULL);
INSERT INTO "found_names" VALUES(1,2,'XMP sidecars',NULL,NULL,NULL,NULL);
CREATE TABLE friendships (one TEXT, other TEXT, PRIMARY KEY (one, other)) STRICT, WITHOUT ROWID;
INSERT INTO "friendships" VALUES('Eve','Dan');
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    rows TEXT NOT NULL
) STRICT;
INSERT INTO "history" VALUES(1,'Name Adda in 3 photos',0,'[["decisions", [1, 3], null, ["confirmed", null]], ["decisions", [2, 3], null, ["confirmed", null]], ["decisions", [3, 3], null, ["confirmed", null]]]');
INSERT INTO "history" VALUES(2,'Remove Joe from 1 photo',0,'[["decisions", [1, 2], null, ["removed", null]]]');
INSERT INTO "history" VALUES(3,'Rename Adda to Ada',0,'[["decisions", [1, 3], ["confirmed", null], ["removed", null]], ["decisions", [1, 4], null, ["confirmed", null]], ["decisions", [2, 3], ["confirmed", null], ["removed", null]], ["decisions", [2, 4], null, ["confirmed", null]], ["decisions", [3, 3], ["confirmed", null], ["removed", null]], ["decisions", [3, 4], null, ["confirmed", null]], ["aliases", [3], null, [4]]]');
INSERT INTO "history" VALUES(4,'Nicknames',0,'[["person_facts", [4], null, ["Addie", "", 0, null]]]');
INSERT INTO "history" VALUES(5,'Name a face Ada',0,'[["decisions", [5, 4], null, ["confirmed", "0.10000 0.20000 0.30000 0.50000"]]]');
INSERT INTO "history" VALUES(6,'Mark Ada as not in 1 photo',0,'[["decisions", [6, 4], null, ["rejected", null]]]');
INSERT INTO "history" VALUES(7,'Mark 1 photo as done',0,'[["done", [2], null, []]]');
INSERT INTO "history" VALUES(8,'Give 1 photo 4 stars',0,'[["ratings", [1], null, [4, 0]]]');
INSERT INTO "history" VALUES(9,'Caption 1 photo',0,'[["captions", [2], null, ["Gr\u00fc\u00dfe <b>"]]]');
INSERT INTO "history" VALUES(10,'Rotate 2 photos',0,'[["turns", [3], null, [1]], ["turns", [5], null, [2]]]');
INSERT INTO "history" VALUES(11,'Add 2 photos to Summer',0,'[["label_edits", [2, "album", "Summer"], null, [1]], ["label_edits", [3, "album", "Summer"], null, [1]]]');
INSERT INTO "history" VALUES(12,'Take the keyword sea off 1 photo',0,'[["label_edits", [1, "keyword", "sea"], null, [0]]]');
INSERT INTO "history" VALUES(13,'Move 1 photo 1 hour later',0,'[["times", [3], null, [1562151600.0, null, 0.0]]]');
INSERT INTO "history" VALUES(14,'Place 1 photo',0,'[["positions", [2], null, [38.71, -9.14]]]');
INSERT INTO "history" VALUES(15,'Name the place Home',0,'[["place_names", [38.71, -9.14], null, ["Home"]]]');
INSERT INTO "history" VALUES(16,'Make an event of 2 photos',0,'[["event_marks", [2], null, [1, "Reunion"]], ["event_marks", [3], null, [1, "Reunion"]]]');
INSERT INTO "history" VALUES(17,'Load likes.csv',0,'[["reactions", [7, "Eve"], null, [0, 1]], ["friendships", ["Eve", "Dan"], null, []]]');
INSERT INTO "history" VALUES(18,'Save the search Hers',0,'[["searches", ["Hers"], null, ["person:Ada"]]]');
INSERT INTO "history" VALUES(19,'Remove 1 photo from the library',0,'[["removed", [7], null, []]]');
INSERT INTO "history" VALUES(20,'Name Ben in 1 photo',1,'[["decisions", [8, 5], null, ["confirmed", null]]]');
CREATE TABLE label_edits (
    photo INTEGER NOT NULL REFERENCES photos,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    present INTEGER NOT NULL,
    PRIMARY KEY (photo, kind, name)
) STRICT, WITHOUT ROWID;
INSERT INTO "label_edits" VALUES(1,'keyword','sea',0);
INSERT INTO "label_edits" VALUES(2,'album','Summer',1);
INSERT INTO "label_edits" VALUES(3,'album','Summer',1);
CREATE TABLE owners (kind TEXT, source TEXT, name TEXT NOT NULL, PRIMARY KEY (kind, source)) STRICT;
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    caseless TEXT NOT NULL
) STRICT;
INSERT INTO "people" VALUES(1,'Cleo','cleo');
INSERT INTO "people" VALUES(2,'Joe','joe');
INSERT INTO "people" VALUES(3,'Adda','adda');
INSERT INTO "people" VALUES(4,'Ada','ada');
INSERT INTO "people" VALUES(5,'Ben','ben');
CREATE TABLE person_facts (
    person INTEGER PRIMARY KEY REFERENCES people,
    nicknames TEXT NOT NULL,
    born TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    cover INTEGER REFERENCES photos
) STRICT;
INSERT INTO "person_facts" VALUES(4,'Addie','',0,NULL);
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
INSERT INTO "photos" VALUES(1,X'4FF39513123A4F4420FDE1BDBB32ABCB82C176C5E15F4499A2F3B248A2ADC2F9','photo',12,8,1,NULL,1561975200.0,3904355907,0,8678516797064645888,1561975200.0,NULL,0.0,0,'EXIF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "photos" VALUES(2,X'ADB9B988A1A77E3363F3E78EC6B6DA25C8FB4DEDC86ACDB72D32C091382C9300','photo',12,8,1,NULL,1562061600.0,1908338681,0,5013622515927604992,1562061600.0,NULL,0.0,0,'EXIF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "photos" VALUES(3,X'52DEAAA5F194F0F2F5FA255C877D17EEB20156129862C6B3EEA965EBF3DE18A4','photo',12,8,1,NULL,1562148000.0,112844655,0,-7992258840862462464,1562148000.0,NULL,0.0,0,'EXIF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0);
INSERT INTO "photos" VALUES(4,X'6BEC0B0783212557921EDBF8396D7A70D9E38CCEDA1FE7892B6CE3D26CB6A57E','photo',12,8,1,NULL,1562234400.0,2564639436,0,-1334876495791974656,1562234400.0,NULL,0.0,0,'EXIF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,1);
INSERT INTO "photos" VALUES(5,X'7E90F3C48F323BE4E0279ACCD837D5BEF93101062BC87085326946910A219B9E','photo',12,8,1,NULL,1562320800.0,4024072794,0,-5839883675543440384,1562320800.0,NULL,0.0,0,'EXIF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,1);
INSERT INTO "photos" VALUES(6,X'7A1848F3D6C9C15AC8AF3551BFC9CCBE260C41F549A281EB4EBECB1DFEA4297B','photo',12,8,1,NULL,1562407200.0,1993550816,0,-6927075768638591488,1562407200.0,NULL,0.0,0,'EXIF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,1);
INSERT INTO "photos" VALUES(7,X'0FAD83D6C26D389E14C0540EC333AE7A3F5657823449F49B4EA9A2EB034D36CB','photo',12,8,1,NULL,1562493600.0,30677878,0,-728597419269955840,1562493600.0,NULL,0.0,0,'EXIF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1);
INSERT INTO "photos" VALUES(8,X'3A8F57C92E3D22882605ADD416097A3B7139C5CEBF8A9FE4E476A63ACF59C4A7','photo',12,8,1,NULL,1562580000.0,2439710439,0,-888453469452041984,1562580000.0,NULL,0.0,0,'EXIF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0);
CREATE TABLE place_names (lat REAL, lon REAL, name TEXT NOT NULL, PRIMARY KEY (lat, lon)) STRICT;
INSERT INTO "place_names" VALUES(38.71,-9.14,'Home');
CREATE TABLE positions (photo INTEGER PRIMARY KEY REFERENCES photos, lat REAL, lon REAL) STRICT;
INSERT INTO "positions" VALUES(2,38.71,-9.14);
CREATE TABLE ratings (
    photo INTEGER PRIMARY KEY REFERENCES photos,
    stars INTEGER NOT NULL CHECK (stars BETWEEN -1 AND 5),
    earlier INTEGER NOT NULL
) STRICT;
INSERT INTO "ratings" VALUES(1,4,0);
CREATE TABLE reactions (
    photo INTEGER NOT NULL REFERENCES photos,
    name TEXT NOT NULL,
    likes INTEGER NOT NULL,
    comments INTEGER NOT NULL,
    PRIMARY KEY (photo, name)
) STRICT, WITHOUT ROWID;
INSERT INTO "reactions" VALUES(6,'Dan',1,0);
INSERT INTO "reactions" VALUES(7,'Dan',1,0);
INSERT INTO "reactions" VALUES(7,'Eve',0,1);
CREATE TABLE removed (photo INTEGER PRIMARY KEY REFERENCES photos) STRICT;
INSERT INTO "removed" VALUES(7);
CREATE TABLE roots (path BLOB PRIMARY KEY, kind TEXT NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO "roots" VALUES(X'2F70686F746F732F706963617361','folder');
INSERT INTO "roots" VALUES(X'2F70686F746F732F73696E676C652F682E6A7067','file');
INSERT INTO "roots" VALUES(X'2F70686F746F732F74616B656F7574','folder');
INSERT INTO "roots" VALUES(X'2F70686F746F732F74726970','folder');
CREATE TABLE searches (name TEXT PRIMARY KEY, query TEXT NOT NULL) STRICT;
INSERT INTO "searches" VALUES('Hers','person:Ada');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE summaries (
    album TEXT PRIMARY KEY,
    query TEXT NOT NULL,
    share REAL NOT NULL,
    newest INTEGER NOT NULL
) STRICT;
CREATE TABLE times (
    photo INTEGER PRIMARY KEY REFERENCES photos,
    taken REAL NOT NULL,
    utc_offset INTEGER,
    span REAL NOT NULL
) STRICT;
INSERT INTO "times" VALUES(3,1562151600.0,NULL,0.0);
CREATE TABLE touches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    photo INTEGER NOT NULL,
    nonce INTEGER NOT NULL DEFAULT (random())
) STRICT;
INSERT INTO "touches" VALUES(1,0,5455811346955476801);
INSERT INTO "touches" VALUES(2,1,6101850250005817242);
INSERT INTO "touches" VALUES(3,1,2824734375139913799);
INSERT INTO "touches" VALUES(4,1,-398688641992496515);
INSERT INTO "touches" VALUES(5,1,-2678444642152464862);
INSERT INTO "touches" VALUES(6,1,-2040856497302528174);
INSERT INTO "touches" VALUES(7,1,-8928804551680883537);
INSERT INTO "touches" VALUES(8,2,6863010365979970672);
INSERT INTO "touches" VALUES(9,2,2838166440489777435);
INSERT INTO "touches" VALUES(10,2,1881455766781948878);
INSERT INTO "touches" VALUES(11,2,1814328815249256140);
INSERT INTO "touches" VALUES(12,3,-8828122312574834899);
INSERT INTO "touches" VALUES(13,3,2049161673762947486);
INSERT INTO "touches" VALUES(14,3,6427363246687052398);
INSERT INTO "touches" VALUES(15,3,-5554752572054935239);
INSERT INTO "touches" VALUES(16,4,-258122897062170801);
INSERT INTO "touches" VALUES(17,4,-1426155288754823559);
INSERT INTO "touches" VALUES(18,4,6821746852353380102);
INSERT INTO "touches" VALUES(19,4,-2632986500554013361);
INSERT INTO "touches" VALUES(20,4,5996644791406960720);
INSERT INTO "touches" VALUES(21,5,-3188974830672400946);
INSERT INTO "touches" VALUES(22,5,1892153048854061780);
INSERT INTO "touches" VALUES(23,5,-6314640108931310658);
INSERT INTO "touches" VALUES(24,5,6244187200766050542);
INSERT INTO "touches" VALUES(25,5,7751548498520333014);
INSERT INTO "touches" VALUES(26,6,1649612149253789417);
INSERT INTO "touches" VALUES(27,6,1001533630782975622);
INSERT INTO "touches" VALUES(28,6,3985999441861093931);
INSERT INTO "touches" VALUES(29,6,2943176995159810594);
INSERT INTO "touches" VALUES(30,6,-8806818731715416447);
INSERT INTO "touches" VALUES(31,7,6751604888021010767);
INSERT INTO "touches" VALUES(32,7,6608090191652270169);
INSERT INTO "touches" VALUES(33,7,867993754804491236);
INSERT INTO "touches" VALUES(34,7,475281188508866520);
INSERT INTO "touches" VALUES(35,7,6140681934573099535);
INSERT INTO "touches" VALUES(36,8,-3319525809156695361);
INSERT INTO "touches" VALUES(37,8,-5035871320303826070);
INSERT INTO "touches" VALUES(38,8,-8665370876785102687);
INSERT INTO "touches" VALUES(39,8,-5802358478316932233);
INSERT INTO "touches" VALUES(40,1,6973791721926130453);
INSERT INTO "touches" VALUES(41,2,8425045588520497567);
INSERT INTO "touches" VALUES(42,3,-4039854558284610108);
INSERT INTO "touches" VALUES(43,1,3548169400706582538);
INSERT INTO "touches" VALUES(44,1,-6944695741362878939);
INSERT INTO "touches" VALUES(45,1,-2430167404578012879);
INSERT INTO "touches" VALUES(46,1,2415074015725228255);
INSERT INTO "touches" VALUES(47,2,4859750156011039292);
INSERT INTO "touches" VALUES(48,2,-8134484949519709917);
INSERT INTO "touches" VALUES(49,2,-876610004932344059);
INSERT INTO "touches" VALUES(50,3,463936868814595629);
INSERT INTO "touches" VALUES(51,3,7100043188265897090);
INSERT INTO "touches" VALUES(52,3,1359712942802696531);
INSERT INTO "touches" VALUES(53,5,4644805057315821412);
INSERT INTO "touches" VALUES(54,6,514922791202008265);
INSERT INTO "touches" VALUES(55,2,7271885021391240398);
INSERT INTO "touches" VALUES(56,1,-8173852066143817978);
INSERT INTO "touches" VALUES(57,3,-1313401000179345824);
INSERT INTO "touches" VALUES(58,5,5896687049643769750);
INSERT INTO "touches" VALUES(59,3,-3147138444339010557);
INSERT INTO "touches" VALUES(60,2,1201404833234169112);
INSERT INTO "touches" VALUES(61,7,-5975993068698770997);
INSERT INTO "touches" VALUES(62,8,-7833547636894537496);
INSERT INTO "touches" VALUES(63,8,3763657912506392948);
INSERT INTO "touches" VALUES(64,4,6042638003647653025);
INSERT INTO "touches" VALUES(65,5,8720255093981148448);
INSERT INTO "touches" VALUES(66,8,8355102116972646624);
INSERT INTO "touches" VALUES(67,6,652496398441075198);
INSERT INTO "touches" VALUES(68,7,-7282079424959348617);
INSERT INTO "touches" VALUES(69,1,5765673039724326797);
INSERT INTO "touches" VALUES(70,2,4978069430346367754);
INSERT INTO "touches" VALUES(71,3,1347653302328736969);
CREATE TABLE troubles (path BLOB PRIMARY KEY, stamps TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE turns (photo INTEGER PRIMARY KEY REFERENCES photos, turns INTEGER NOT NULL) STRICT;
INSERT INTO "turns" VALUES(3,1);
INSERT INTO "turns" VALUES(5,2);
CREATE TABLE unsynced (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    photo INTEGER NOT NULL UNIQUE REFERENCES photos
) STRICT;
CREATE INDEX photos_unseen ON photos (id) WHERE fingerprint ISNULL;
CREATE INDEX files_by_photo ON files (photo, missing, folder);
CREATE INDEX files_by_folder ON files (folder, photo);
CREATE INDEX files_by_name ON files (folded_name, photo);
CREATE INDEX photos_captioned ON photos (caption) WHERE caption NOTNULL;
CREATE INDEX files_missing ON files (photo) WHERE missing;
CREATE INDEX people_caseless ON people (caseless);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('touches',71);
INSERT INTO "sqlite_sequence" VALUES('photos',8);
INSERT INTO "sqlite_sequence" VALUES('unsynced',21);
COMMIT;
