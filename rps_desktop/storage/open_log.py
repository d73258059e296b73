"""A log that a window has open: looking at its files again and again, and changing them."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from rps_desktop.engine.challenge import challenge_name
from rps_desktop.errors import STORAGE_ERRORS, RecordBusy, RecordDamaged
from rps_desktop.language import _, joined
from rps_desktop.storage import opening
from rps_desktop.storage.change import Change, changing
from rps_desktop.storage.class_lock import read_lock
from rps_desktop.storage.disk import files
from rps_desktop.storage.log_format import PlayerLog
from rps_desktop.storage.reader import LogReader
from rps_desktop.storage.record import database, player_table, versions
from rps_desktop.storage.record.facts import Facts, read_facts
from rps_desktop.storage.snapshot import Snapshot, read_tries

T = TypeVar("T")


class OpenLog:
    """Keeps a `snapshot` up to date. `notify` is given sentences for the player.

    Its methods are for the worker's thread, and raise `STORAGE_ERRORS`.
    """

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self.reader = LogReader(path)
        self.snapshot: Snapshot | None = None
        """The files as last read or written."""
        self._notify = notify
        self._told: set[str] = set()
        self._read_from: object = None
        self._needs_private_copy = False

    @property
    def path(self) -> Path:
        """Where the log is. Once it has been read, links are followed."""
        return self.reader.path

    @contextmanager
    def changing(self, *, even_if_unreadable: bool = False) -> Iterator[Change]:
        """Hold the lock of a log that may be written. `change.py` tells the steps of a change."""
        self.reader.require_file()
        # Before the lock, since this waits a moment for Excel, and others must not wait with it.
        files.require_writable(self.path)
        with self.in_step(even_if_unreadable=even_if_unreadable) as change:
            yield change
            self.reader.last = change.log
            # The change has happened, so no error may say otherwise. The next look catches up.
            with suppress(sqlite3.Error, *STORAGE_ERRORS):
                self._take_snapshot(change.record, change.log)

    @contextmanager
    def in_step(self, *, even_if_unreadable: bool = False) -> Iterator[Change]:
        """Hold the lock, with the record brought in step with the log."""
        change_begun = changing(self.reader, self.tell_once, even_if_unreadable)
        with self._setting_damage_aside(), change_begun as change:
            if not even_if_unreadable:
                self._take_snapshot(change.record, change.log)
            if change.has_found_loss:
                self._tell_of_edit(read_facts(change.record))
            yield change

    def read(self) -> Snapshot:
        """Look at the files. They are parsed only if they have changed."""
        # After a look that fails nothing is taken for granted: another stick may be put in.
        read_from, self._read_from = self._read_from, None
        self.reader.follow_links()
        header = b""
        with suppress(OSError):
            header = database.header_of(database.record_of(self.path))
        log = self.reader.load()
        challenge = self.snapshot and self._current_challenge(self.snapshot.facts)
        is_read = (log.data, header, challenge) == read_from or self._read_record(log)
        assert self.snapshot
        self._read_from = (log.data, header, self.snapshot.challenge) if is_read else None
        return self.snapshot

    def query(self, question: Callable[[Connection], T]) -> T:
        """Ask the record something."""
        log = self.read().log
        if self._needs_private_copy:
            record_opened = opening.private_copy(self.path, log, self.tell_once)
        else:
            record_opened = database.reading(database.record_of(self.path))
        with self._setting_damage_aside(), record_opened as record:
            return question(record)

    def tell_once(self, notice: str) -> None:
        """Tell the player of a trouble that may last, without nagging."""
        if notice not in self._told:
            self._told.add(notice)
            self._notify(notice)

    def _read_record(self, log: PlayerLog) -> bool:
        """Take a snapshot in the first way that works. Returns False if the record was not read."""
        try:
            # Nearly always the record remembers just this log, and no lock is needed.
            with database.reading(database.record_of(self.path)) as record:
                if [each.csv for each in versions.read_versions(record)] == [log.data]:
                    self._take_snapshot(record, log)
                    return True
        except RecordBusy:
            if self.snapshot:
                return False
        except STORAGE_ERRORS:
            pass
        with suppress(*STORAGE_ERRORS):
            # A damaged record is set aside, so that a second try succeeds.
            with suppress(RecordDamaged), self.in_step():
                return True
            with self.in_step():
                return True
        return self._read_without_writing(log)

    def _read_without_writing(self, log: PlayerLog) -> bool:
        try:
            with opening.private_copy(self.path, log, self.tell_once) as copy:
                self._take_snapshot(copy, log, is_private_copy=True)
            return True
        except STORAGE_ERRORS as error:
            self.tell_once(str(error))
        # The log alone decides the totals, so they can be shown without the record.
        with opening.fallback_record(log, self.snapshot) as record:
            self._take_snapshot(record, log, is_private_copy=True)
        return False

    def _take_snapshot(
        self, record: Connection, log: PlayerLog, is_private_copy: bool = False
    ) -> None:
        facts, before = read_facts(record), self.snapshot
        ids = player_table.read_ids(record, before.ids if before else None)
        challenge = self._current_challenge(facts)
        is_locked = read_lock(self.path, facts) is not None
        tries = read_tries(record, challenge, before.tries if before else None)
        self._use(Snapshot(log, facts, ids, challenge, tries, is_locked), record)
        self._read_from, self._needs_private_copy = None, is_private_copy
        # Another window may have been the first to see an edit.
        known_edit = before.facts.last_edit if before and before.facts.id == facts.id else None
        if known_edit is not None and facts.last_edit not in ("", known_edit):
            self._tell_of_edit(facts)

    def _use(self, snapshot: Snapshot, record: Connection) -> None:
        self.snapshot = snapshot

    def _current_challenge(self, facts: Facts) -> str:
        return facts.challenge or challenge_name(date.today())

    @contextmanager
    def _setting_damage_aside(self) -> Iterator[None]:
        """Replace a record that turns out to be damaged with what this window knows of it."""
        try:
            yield
        except RecordDamaged:
            with files.locked(self.path):
                if aside := opening.set_aside_if_damaged(self.path):
                    text = _(
                        "The log's record was damaged. It is set aside as {file}. Scores are safe.",
                        file=aside.name,
                    )
                    self._notify(text)
                    if self.snapshot:
                        opening.remake_record(self.path, self.snapshot)
            raise

    def _tell_of_edit(self, facts: Facts) -> None:
        edit = _(
            "{file} was changed from outside, and scores are lower or gone.", file=self.path.name
        )
        backup = _("The version before is kept as {file}.", file=facts.last_edit)
        self.tell_once(joined(edit, backup))
