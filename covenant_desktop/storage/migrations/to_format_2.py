"""Format 1, of release 1.0.0, to format 2."""

from covenant_desktop.storage.database import Database

_DROPPED_ACTIONS = (
    """CREATE TABLE dropped_action ( branch INTEGER NOT NULL, id INTEGER NOT NULL, at INTEGER NOT NULL,
    label VARCHAR NOT NULL, story INTEGER NOT NULL, chapter INTEGER NOT NULL, phase VARCHAR NOT NULL,
    scene INTEGER NOT NULL, round INTEGER NOT NULL, opens VARCHAR, cards VARCHAR NOT NULL, notes VARCHAR NOT NULL,
    PRIMARY KEY (branch, id) )""",
    """CREATE TABLE dropped_revision ( branch INTEGER NOT NULL, action_id INTEGER NOT NULL, entity_id INTEGER NOT NULL,
    body VARCHAR, PRIMARY KEY (branch, action_id, entity_id), FOREIGN KEY(entity_id) REFERENCES entity (id) )
    WITHOUT ROWID""",
)


def step(db: Database) -> None:
    for table in _DROPPED_ACTIONS:
        db.raw.execute(table)
