"""The tables of a data file, version by version.

A version only adds tables. So one list both makes a new file and brings an earlier one up to date,
and a program that only reads can put empty tables in the place of those that a file lacks.

| table | holds |
|---|---|
| settings | the file's secret, and what a study recorded when it began |
| participants | a study's people, with their consent and their answers |
| games, seats, moves | each game's rules and seed, who sits where, and what was played |
| shown | the questionnaire and the last page, as each participant was shown them |
| failures | the games that ended because their agent failed |
| readmissions | the codes of `logikato study readmit` |
| answer_languages | the language in which each participant sent the questionnaire |
"""

TABLES = {
    1: [
        "settings (key TEXT PRIMARY KEY, value NOT NULL)",
        """participants (
    id TEXT PRIMARY KEY, token_hash TEXT UNIQUE NOT NULL, language TEXT NOT NULL,
    consent TEXT NOT NULL, consented_at REAL NOT NULL, slot INTEGER UNIQUE, answers TEXT
)""",
        """games (
    id TEXT PRIMARY KEY, config TEXT NOT NULL, catalogue_fingerprint TEXT, seed INTEGER NOT NULL,
    show_facts INTEGER NOT NULL, created_at REAL NOT NULL,
    participant TEXT REFERENCES participants ON DELETE CASCADE, number INTEGER,
    UNIQUE (participant, number)
)""",
        """seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL, agent TEXT, token_hash TEXT UNIQUE, invitation TEXT UNIQUE,
    PRIMARY KEY (game, seat)
)""",
        """moves (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, step INTEGER NOT NULL,
    seat INTEGER NOT NULL, action INTEGER NOT NULL, played_at REAL NOT NULL,
    seconds REAL, probabilities TEXT,
    PRIMARY KEY (game, step)
) WITHOUT ROWID""",
    ],
    2: [
        """shown (
    participant TEXT NOT NULL REFERENCES participants ON DELETE CASCADE, page TEXT NOT NULL,
    content TEXT NOT NULL, shown_at REAL,
    PRIMARY KEY (participant, page)
)""",
        """failures (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, message TEXT NOT NULL,
    failed_at REAL NOT NULL
)""",
        """readmissions (
    participant TEXT PRIMARY KEY REFERENCES participants ON DELETE CASCADE,
    code_hash TEXT UNIQUE NOT NULL, key_hash TEXT
)""",
    ],
    # Since this version, the last move of a game may also be a resignation.
    3: [
        """answer_languages (
    participant TEXT PRIMARY KEY REFERENCES participants ON DELETE CASCADE, language TEXT NOT NULL
)""",
    ],
}
FORMAT_VERSION = max(TABLES)


def tables_since(version: int) -> list[str]:
    """Return the definitions of the tables that a file of `version` lacks. An empty file has 0."""
    return [table for later, tables in TABLES.items() if later > version for table in tables]
