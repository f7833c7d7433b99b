BEGIN TRANSACTION;
CREATE TABLE answer_languages (
    participant TEXT PRIMARY KEY REFERENCES participants ON DELETE CASCADE, language TEXT NOT NULL
);
INSERT INTO "answer_languages" VALUES('scripted','de');
CREATE TABLE failures (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, message TEXT NOT NULL,
    failed_at REAL NOT NULL
);
CREATE TABLE games (
    id TEXT PRIMARY KEY, config TEXT NOT NULL, catalogue_fingerprint TEXT, seed INTEGER NOT NULL,
    show_facts INTEGER NOT NULL, created_at REAL NOT NULL,
    participant TEXT REFERENCES participants ON DELETE CASCADE, number INTEGER,
    UNIQUE (participant, number)
);
INSERT INTO "games" VALUES('65f277b07a574fc1','{"name": "unikato", "game": "unikato", "players": 2, "first_player": 0, "rack_size": 3, "refill": "full", "rounds": 1}',NULL,4117143531585498535,0,1.79870893591533923148e+09,'scripted',1);
CREATE TABLE moves (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, step INTEGER NOT NULL,
    seat INTEGER NOT NULL, action INTEGER NOT NULL, played_at REAL NOT NULL,
    seconds REAL, probabilities TEXT,
    PRIMARY KEY (game, step)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('65f277b07a574fc1',0,0,97,1.79870893595449709897e+09,1.5,NULL);
INSERT INTO "moves" VALUES('65f277b07a574fc1',1,0,180,1.79870893598220872883e+09,1.5,NULL);
INSERT INTO "moves" VALUES('65f277b07a574fc1',2,1,97,1.79870893601022744179e+09,1.57596000008197734132e-04,'{"97": 1.0}');
INSERT INTO "moves" VALUES('65f277b07a574fc1',3,1,139,1.79870893602919936175e+09,1.47437000123318284749e-04,'{"139": 1.0}');
INSERT INTO "moves" VALUES('65f277b07a574fc1',4,0,'{"move": "resign"}',1.79870893605920076372e+09,1.5,NULL);
CREATE TABLE participants (
    id TEXT PRIMARY KEY, token_hash TEXT UNIQUE NOT NULL, language TEXT NOT NULL,
    consent TEXT NOT NULL, consented_at REAL NOT NULL, slot INTEGER UNIQUE, answers TEXT
);
INSERT INTO "participants" VALUES('scripted','02d5164e67429eb882026e44fd1c1b0d7c3f0ec8210bb167cf727fba33c7ad4d','en','A sample.',1.79870893588102459905e+09,0,'{"fun": 4}');
CREATE TABLE readmissions (
    participant TEXT PRIMARY KEY REFERENCES participants ON DELETE CASCADE,
    code_hash TEXT UNIQUE NOT NULL, key_hash TEXT
);
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL, agent TEXT, token_hash TEXT UNIQUE, invitation TEXT UNIQUE,
    PRIMARY KEY (game, seat)
);
INSERT INTO "seats" VALUES('65f277b07a574fc1',0,'',NULL,'1aff12dd1564b31e7a5578cd1644ccb79eba3d242ff3aa09fa1ad25a3f6eab31',NULL);
INSERT INTO "seats" VALUES('65f277b07a574fc1',1,'A','hoarder',NULL,NULL);
CREATE TABLE settings (key TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "settings" VALUES('secret','17ad8ed26f640d48080de25d72f9786b10cb0c0de2d3b4d9807bf0e5c43eb641');
INSERT INTO "settings" VALUES('study','{"design": {"config": {"game": "unikato", "players": 2, "first_player": 0, "rack_size": 3, "refill": "full", "rounds": 1, "catalogue": null}, "agents": [["hoarder", "hoarder"]], "games": 1, "practice": false, "show_facts": false, "may_resign": true, "questionnaire": [["fun", "scale", 5, 0]]}, "weights": {}, "generations": {"baseline": 1, "best": 1}, "version": "0.2.0"}');
INSERT INTO "settings" VALUES('keeps_shown','1');
INSERT INTO "settings" VALUES('by_lot','[]');
INSERT INTO "settings" VALUES('last_slot',0);
CREATE TABLE shown (
    participant TEXT NOT NULL REFERENCES participants ON DELETE CASCADE, page TEXT NOT NULL,
    content TEXT NOT NULL, shown_at REAL,
    PRIMARY KEY (participant, page)
);
INSERT INTO "shown" VALUES('scripted','questionnaire','{"questions": [{"id": "fun", "text": {"en": "Was it fun?", "de": "Hat es Spa\u00df gemacht?"}, "type": "scale", "required": false, "options": [], "points": 5, "low": null, "high": null}]}',1.79870894026934146879e+09);
INSERT INTO "shown" VALUES('scripted','done','{"code": "EC656511", "completion_url": null, "debriefing": null}',1.79870894029345107078e+09);
COMMIT;
PRAGMA application_id = 1280264011;
PRAGMA user_version = 3;
