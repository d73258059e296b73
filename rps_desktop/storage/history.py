"""Every round against the computer, in an SQLite file beside the log."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from rps_desktop.engine.opponents import OPPONENT_NAMES
from rps_desktop.engine.players import name_key
from rps_desktop.engine.rounds import Entry, Match, Round
from rps_desktop.engine.rules import RULE_SETS, Move
from rps_desktop.storage import files
from rps_desktop.storage.errors import LogError

FORMAT_VERSION = 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        played_at REAL NOT NULL,
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        opponent TEXT NOT NULL,
        players_move TEXT NOT NULL,
        computers_move TEXT NOT NULL,
        match_best_of INTEGER,
        match_wins INTEGER,
        match_losses INTEGER
    );
    CREATE INDEX rounds_by_player ON rounds (player);
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""
_ROUND_COLUMNS = (
    "rules, opponent, players_move, computers_move, match_best_of, match_wins, match_losses"
)
# Games take turns through the log's lock, so only a stranger can hold SQLite's own.
_BUSY_SECONDS = 0.02


class History:
    """The history of one log. It never raises: `notify` hears of each kind of trouble once.

    What cannot be written waits in memory for the next try.
    """

    def __init__(self, log: Path, notify: Callable[[str], None]) -> None:
        self.path = log.with_name(f"{log.name}.history.sqlite3")
        self._log = log
        self._notify = cache(notify)
        self._was_there = False
        self._waiting: list[Entry] = []
        self._forgotten: set[str] = set()

    def record(self, entries: list[Entry]) -> None:
        """Add rounds that the log has counted."""
        self._waiting += entries
        if self._waiting or self._forgotten:
            self._use(self._write)

    def forget(self, name: str) -> None:
        """Drop what an earlier player of this name left behind."""
        key = name_key(name)
        self._waiting = [entry for entry in self._waiting if name_key(entry.name) != key]
        if self.path.exists():
            self._forgotten.add(key)
            self._use(self._write)

    def rounds_of(self, name: str) -> list[Round]:
        """A player's rounds, oldest first."""
        key = name_key(name)
        rounds: list[Round] = []

        def read(database: sqlite3.Connection) -> None:
            query = f"SELECT {_ROUND_COLUMNS} FROM rounds WHERE player = ? ORDER BY id"
            rounds[:] = [_as_round(row) for row in database.execute(query, (key,))]

        if key not in self._forgotten and (self._was_there or self.path.exists()):
            self._use(read)
        return rounds + [entry.round for entry in self._waiting if name_key(entry.name) == key]

    def _write(self, database: sqlite3.Connection) -> None:
        with database:
            database.executemany(
                "DELETE FROM rounds WHERE player = ?", [(key,) for key in self._forgotten]
            )
            database.executemany(
                f"INSERT INTO rounds (played_at, player, {_ROUND_COLUMNS})"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                map(_as_row, self._waiting),
            )
        self._waiting, self._forgotten = [], set()

    def _use(self, action: Callable[[sqlite3.Connection], None]) -> None:
        try:
            with files.locked(self._log):
                try:
                    with self._connection() as database:
                        action(database)
                except (sqlite3.DatabaseError, ValueError) as error:
                    if not _means_damage(error):
                        raise
                    self._set_aside()
                    with self._connection() as database:
                        action(database)
        except (sqlite3.Error, OSError, LogError) as error:
            cause = str(error).rstrip(".")
            self._notify(f"The round history cannot be used: {cause}. Scores are not affected.")

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        if self._was_there and not self.path.exists():
            self._notify("The round history has gone, so a new one begins. Scores are safe.")
        files.create_beside(self.path, self._log)
        self._was_there = True
        with closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise LogError("it was written by a newer version of the game")
            if version < FORMAT_VERSION:
                if database.execute("SELECT 1 FROM sqlite_master").fetchall():
                    raise ValueError("some other program's database")
                database.executescript(_SCHEMA)
            yield database

    def _set_aside(self) -> None:
        aside = files.dated_name(self.path, "damaged")
        while aside.exists():
            aside = aside.with_stem(f"{aside.stem}+")
        self.path.rename(aside)
        self._was_there = False
        self._notify(f"The round history was damaged. It is set aside as {aside.name}.")


def _means_damage(error: Exception) -> bool:
    """Tell a broken file from one that is locked, read-only or on a full disk."""
    if isinstance(error, sqlite3.OperationalError):
        signs = ("no such", "has no column", "decode", "unsupported file format")
        return any(sign in str(error) for sign in signs)
    return True


def _as_row(entry: Entry) -> tuple[object, ...]:
    played = entry.round
    moves = (played.own.value, played.other.value)
    match = played.decided_match or (None, None, None)
    return (
        entry.played_at,
        name_key(entry.name),
        played.rules.key,
        played.opponent,
        *moves,
        *match,
    )


@cache
def _as_round(row: tuple[str, str, str, str, int | None, int, int]) -> Round:
    """Raises `ValueError` for a row that this version cannot have written."""
    rules, opponent, own, other, best_of, wins, losses = row
    if rules not in RULE_SETS or opponent not in OPPONENT_NAMES:
        raise ValueError(f"unknown rules or opponent in {row}")
    match = None if best_of is None else Match(best_of, wins, losses)
    played = Round(RULE_SETS[rules], opponent, Move(own), Move(other), match)
    played.rules.outcome(played.own, played.other)
    return played
