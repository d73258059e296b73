"""The part of the settings file that is about players. A player of None means Two Players."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSysInfo

from rps_desktop.control.preferences import Preferences
from rps_desktop.control.sign_in import SignedIn
from rps_desktop.control.worker import Worker
from rps_desktop.engine.bluffer.game import ChallengeGame
from rps_desktop.engine.opponents import OPPONENTS, Habit
from rps_desktop.engine.rounds import MATCH_LENGTHS, GameSetup
from rps_desktop.engine.rules import RULE_SETS
from rps_desktop.storage.migration import user_data
from rps_desktop.storage.repository import CsvRepository
from rps_desktop.storage.snapshot import Snapshot

ROUNDS_BEFORE_INVITATION = 10


class PlayerPreferences:
    """Each player's game setup, and who played last. Ids are the keys, so no rename matters."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def setup_of(self, who: SignedIn | None) -> GameSetup:
        """The game that this player chose last."""
        group, one_of = _group(who), self._preferences.one_of
        return GameSetup(
            RULE_SETS[one_of(f"{group}/rules", RULE_SETS)],
            one_of(f"{group}/opponent", OPPONENTS),
            int(one_of(f"{group}/best_of", map(str, MATCH_LENGTHS))),
        )

    def remember_setup(self, who: SignedIn | None, setup: GameSetup) -> None:
        """Keep `setup` for `setup_of`."""
        group, store = _group(who), self._preferences.store
        store(f"{group}/rules", setup.rules.key)
        store(f"{group}/opponent", setup.opponent)
        store(f"{group}/best_of", str(setup.best_of))

    def solved_habits(self, who: SignedIn | None) -> set[Habit]:
        """The habits of Creature of Habit that this player has guessed."""
        stored = self._preferences.text(f"{_group(who)}/solved_habits").split()
        return {habit for habit in Habit if habit.name in stored}

    def remember_solved(self, who: SignedIn, habits: Iterable[Habit]) -> None:
        """Keep `habits` for `solved_habits`."""
        stored = " ".join(sorted(habit.name for habit in habits))
        self._preferences.store(f"{_group(who)}/solved_habits", stored)

    def count_round_against_random(self, who: SignedIn) -> bool:
        """Count one more, and return whether it is the one after which Mind Reader invites."""
        key = f"{_group(who)}/rounds_against_random"
        before = int(self._preferences.one_of(key, map(str, range(ROUNDS_BEFORE_INVITATION + 1))))
        self._preferences.store(key, str(min(before + 1, ROUNDS_BEFORE_INVITATION)))
        return before + 1 == ROUNDS_BEFORE_INVITATION

    def remember_duel(self, who: SignedIn, game: ChallengeGame) -> None:
        """Note whether a duel has begun. Until its first throw, the log has no trace of it."""
        has_just_begun = game.is_in_duel and game.board.tally.wins_in_a_row == 0
        self._preferences.store(f"{_group(who)}/duel", _moment(game) if has_just_begun else "")

    def has_left_duel(self, who: SignedIn, game: ChallengeGame) -> bool:
        """Whether the player had begun a duel at just this point of their try."""
        return self._preferences.text(f"{_group(who)}/duel") == _moment(game)

    def last_player(self, snapshot: Snapshot) -> str:
        """The name of who last played this log on this computer; empty if they are not in it."""
        player, _space, name = self._preferences.text(_last(snapshot.facts.id)).partition(" ")
        now = snapshot.current_player(player, name)
        return now[1] if now else ""

    def welcome(self, who: SignedIn, snapshot: Snapshot | None) -> None:
        """Note who is playing. They get what they lack of the settings of those joined to them."""
        self._preferences.store(_last(who.log_id), f"{who.id} {who.name}")
        for entry in snapshot.ids.by_id.values() if snapshot else ():
            if entry.joined_to == who.id:
                self._fill_in(who, self._preferences.texts(_group(who._replace(id=entry.id))))

    def migrate(self, worker: Worker, then: Callable[[], object]) -> None:
        """Give the open log's players what was stored under their names, once for each log."""
        stored, host = self._preferences.texts(), QSysInfo.machineHostName()

        def read(repository: CsvRepository) -> tuple[str, user_data.OldSettings]:
            log, facts, *_rest = repository.read()
            return facts.id, user_data.read_settings(stored, repository.path, log.players, host)

        def store(found: tuple[str, user_data.OldSettings]) -> None:
            log_id, (by_player, last_player) = found
            if not self._preferences.text(f"log_{log_id}/is_migrated"):
                self._preferences.store(f"log_{log_id}/is_migrated", "yes")
                for player, settings in by_player.items():
                    self._fill_in(SignedIn(log_id, player, ""), settings)
                if last_player:
                    self._preferences.store(_last(log_id), " ".join(last_player))
                then()

        if user_data.has_old_settings(stored):
            # If the log is out of reach, the next opening does it.
            worker.ask(read, store, lambda _error: None)

    def _fill_in(self, who: SignedIn, settings: dict[str, str]) -> None:
        for key, value in settings.items():
            if not self._preferences.text(f"{_group(who)}/{key}"):
                self._preferences.store(f"{_group(who)}/{key}", value)


def _group(who: SignedIn | None) -> str:
    return "two_players" if who is None else f"log_{who.log_id}/{who.id}"


def _moment(game: ChallengeGame) -> str:
    return f"{game.challenge} after {len(game.throws)}"


def _last(log_id: str) -> str:
    # With the computer's name, since portable settings may be shared by a whole class. It is in
    # hex, because QSettings reads a slash as a subgroup and may ignore case.
    return f"log_{log_id}/last_player_{QSysInfo.machineHostName().encode().hex()}"
