"""All file work, on a thread of its own, so that the window never waits for a disk."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, ParamSpec

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal, Slot

from rps_desktop.control.preferences import STARTER_ROSTER, LogChoice
from rps_desktop.engine import sentences
from rps_desktop.engine.game import Recollection
from rps_desktop.engine.insights import gather_insights
from rps_desktop.engine.rounds import Entry
from rps_desktop.storage.errors import STORAGE_ERRORS, LogVanished, NameRefused, SaveFailure
from rps_desktop.storage.files import load_lock_library
from rps_desktop.storage.ledger import Ledger
from rps_desktop.storage.player_log import PlayerLog

POLL_MILLISECONDS = 1000

P = ParamSpec("P")


class Snapshot(NamedTuple):
    """A log as it is on disk, and how many more of the rounds handed over it now holds."""

    path: Path
    log: PlayerLog
    newly_saved: int = 0


class StorageWorker(QObject):
    """Runs storage jobs in the order they are posted, and polls the log for changes."""

    log_chosen = Signal(object)  # Path; its contents follow
    log_refused = Signal(str)
    log_read = Signal(object)  # Snapshot
    log_trouble_changed = Signal(str)  # empty once the log can be read again
    log_vanished = Signal()
    player_found = Signal(object, bool)  # Player, whether new
    player_missing = Signal(str)
    name_refused = Signal(str)
    save_ended = Signal(object, bool)  # SaveFailure or None, whether the user asked for it
    copy_failed = Signal(str)
    copy_saved = Signal(object, bool)  # Path, whether another log still needs one
    insights_gathered = Signal(str, object)  # name, Insights
    noticed = Signal(str)
    _posted = Signal(object)

    _ledger: Ledger

    def __init__(self) -> None:
        super().__init__()
        # The current log's ledger, and earlier ones while rounds still wait for them.
        self._ledgers: dict[Path, Ledger] = {}
        self._to_create: LogChoice | None = None
        self._trouble = ""
        self._shown: PlayerLog | None = None
        self._save_is_due = False
        self._poll_timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._poll_timer.timeout.connect(self._poll)
        self._thread = QThread()
        self.moveToThread(self._thread)
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._thread.start()

    def post(self, job: Callable[P, object], *arguments: P.args, **keywords: P.kwargs) -> None:
        """Have the worker's thread call `job`. Only this and `stop` are for other threads."""
        self._posted.emit(partial(job, *arguments, **keywords))

    def stop(self) -> None:
        """Finish the posted jobs and end the thread."""
        if self._thread.isRunning():
            self.post(self._finish)
            self._thread.wait()

    @Slot(object)
    def _run(self, job: Callable[[], object]) -> None:
        job()

    def _finish(self) -> None:
        self._poll_timer.stop()
        for ledger in self._ledgers.values():
            ledger.write_history(is_last_chance=True)
        self._thread.quit()

    def open_first(self, choice: LogChoice) -> None:
        """Use this log, even if it is out of reach: it is never swapped for another."""
        self._switch_to(self._ledger_for(choice.path))
        self._to_create = choice if choice.create else None
        self._poll_timer.start()
        self._poll()

    def open_other(self, choice: LogChoice) -> None:
        """Change to another log if it can be read, and otherwise stay with this one."""
        ledger = self._ledger_for(choice.path)
        try:
            if choice.create and not ledger.repository.create(b""):
                self.log_refused.emit(f"{choice.path.name} is there already, and is left as it is.")
                return
            ledger.repository.load()
        except STORAGE_ERRORS as error:
            self.log_refused.emit(str(error))
        else:
            self._switch_to(ledger)
            self._read()

    def recreate(self, restore: bool) -> None:
        """Bring back a log that has vanished: as last read, or empty."""
        repository = self._ledger.repository
        try:
            repository.create(repository.log.data if restore and repository.log else b"")
        except STORAGE_ERRORS as error:
            self.noticed.emit(str(error))
        self._poll()

    def prepare_to_save(self) -> None:
        """Do ahead of time what would slow the first save."""
        load_lock_library()

    def add_player(self, name: str) -> None:
        """Put a new player into the log."""
        try:
            player = self._ledger.add_player(name)
        except STORAGE_ERRORS as error:
            is_about_name = isinstance(error, NameRefused)
            self.name_refused.emit(
                str(error) if is_about_name else f"{name} could not be added. {error}"
            )
        else:
            self._read()
            self.player_found.emit(player, True)

    def find_player(self, name: str) -> None:
        """Look for a player in the log as it is now."""
        self._read()
        log = self._ledger.repository.log
        try:
            if log and (player := log.find(name)):
                self.player_found.emit(player, False)
            elif self._trouble:
                self.name_refused.emit(self._trouble)
            else:
                self.player_missing.emit(sentences.not_found(name))
        except NameRefused as error:
            self.name_refused.emit(str(error))

    def add_round(self, path: Path, entry: Entry) -> None:
        """Save a round to the log in which it was played."""
        ledger = self._ledgers[path] = self._ledgers.get(path) or self._ledger_for(path)
        ledger.unsaved.append(entry)
        # Rounds that arrive during a slow save go out together in the next.
        if not self._save_is_due:
            self._save_is_due = True
            self.post(self.save)

    def save(self, is_asked_for: bool = False) -> None:
        """Save every waiting round, and tell how that went."""
        self._save_is_due = False
        failure = None
        ledgers = self._neediest_first()
        for ledger in ledgers:
            if count := len(ledger.unsaved):
                try:
                    self._show(ledger, ledger.save(), count)
                except STORAGE_ERRORS as error:
                    if ledger is self._ledger and isinstance(error, LogVanished):
                        self._set_trouble(error)
                    failure = failure or SaveFailure(ledger.unsaved[-1].name, str(error))
        self.save_ended.emit(failure, is_asked_for)
        for ledger in ledgers:
            ledger.write_history()

    def save_copy(self, path: Path) -> None:
        """Write the log of the failed save, with its waiting rounds, to another file."""
        ledger = self._neediest_first()[0]
        if self._ledger_for(path) is ledger:
            # A "copy" over the log itself would count the waiting rounds twice.
            self.save(is_asked_for=True)
            return
        try:
            ledger.save_copy(path)
        except STORAGE_ERRORS as error:
            self.copy_failed.emit(str(error))
        else:
            self.copy_saved.emit(path, self._neediest_first()[0].needs_rescue)

    def gather_insights(self, name: str) -> None:
        """Work out the figures of the statistics page."""
        self.insights_gathered.emit(name, gather_insights(self._ledger.rounds_of(name)))

    def recall(self, name: str, recollection: Recollection) -> None:
        """Have Mind Reader study a player's past rounds."""
        recollection.study(self._ledger.rounds_of(name))

    def _neediest_first(self) -> list[Ledger]:
        ledgers = self._ledgers.values()
        return sorted(ledgers, key=lambda each: (not each.needs_rescue, not each.unsaved))

    def _ledger_for(self, path: Path) -> Ledger:
        ledger = Ledger(path, self.noticed.emit)
        return self._ledgers.get(ledger.path, ledger)

    def _switch_to(self, ledger: Ledger) -> None:
        waiting = {path: each for path, each in self._ledgers.items() if each.unsaved}
        self._ledgers = {**waiting, ledger.path: ledger}
        self._ledger, self._shown, self._to_create = ledger, None, None
        self.log_chosen.emit(ledger.path)

    @Slot()
    def _poll(self) -> None:
        self._read()
        if any(ledger.unsaved for ledger in self._ledgers.values()):
            self.save()

    def _read(self) -> None:
        try:
            self._create_if_missing()
            self._show(self._ledger, self._ledger.repository.load())
        except STORAGE_ERRORS as error:
            self._set_trouble(error)

    def _create_if_missing(self) -> None:
        choice = self._to_create
        if choice and not self._ledger.path.exists():
            if choice.is_default:
                choice.path.parent.mkdir(parents=True, exist_ok=True)
            contents = STARTER_ROSTER.read_bytes() if choice.is_default else b""
            self._ledger.repository.create(contents)
        self._to_create = None

    def _show(self, ledger: Ledger, log: PlayerLog, newly_saved: int = 0) -> None:
        if newly_saved or log is not self._shown:
            self.log_read.emit(Snapshot(ledger.path, log, newly_saved))
        if ledger is self._ledger:
            self._shown = log
            self._set_trouble(None)

    def _set_trouble(self, error: Exception | None) -> None:
        trouble = str(error or "")
        if trouble != self._trouble:
            self._trouble = trouble
            self.log_trouble_changed.emit(trouble)
            if isinstance(error, LogVanished):
                self.log_vanished.emit()
