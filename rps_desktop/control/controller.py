"""The one object that the window talks to."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from rps_desktop.control import sign_in
from rps_desktop.control.player_preferences import PlayerPreferences
from rps_desktop.control.preferences import LogChoice, Preferences
from rps_desktop.control.sign_in import Arrival, SignedIn
from rps_desktop.control.usual_games import UsualGames
from rps_desktop.control.worker import Job, Worker
from rps_desktop.engine.bluffer.game import BlufferGame, ChallengeGame
from rps_desktop.engine.challenge import ChallengeResults
from rps_desktop.engine.game import Game, SoloGame, TwoPlayerGame
from rps_desktop.engine.insights import Insights, gather_insights
from rps_desktop.engine.opponents import Habit, Opponent
from rps_desktop.engine.players import Player, name_key
from rps_desktop.engine.rounds import GameSetup, PlayedRound
from rps_desktop.engine.rules import Move
from rps_desktop.engine.together import ClassDay
from rps_desktop.errors import LogError, OnError
from rps_desktop.language import _
from rps_desktop.sentences import players as sentences
from rps_desktop.sentences.rounds import GREETINGS
from rps_desktop.storage import class_day, held_back, new_logs
from rps_desktop.storage.players import challenge_results, rounds_of
from rps_desktop.storage.snapshot import Snapshot

__all__ = ["GameController", "Job"]

T = TypeVar("T")


class SaveState(NamedTuple):
    """How far saving is."""

    is_behind: bool
    """Whether a round played in this window has yet to reach the log."""
    waiting_name: str
    """Who played the latest round that is not saved."""
    keeps_rounds: bool
    """Whether rounds that cannot be saved now will be at the next start."""


class GameController(QObject):
    """Starts and ends games, and takes each throw to the engine and its round to the log."""

    game_started = Signal(str)  # a greeting, or ""; also after a change of setup
    game_changed = Signal()
    round_played = Signal()
    game_ended = Signal(str)  # why, or "" if the player left
    invited = Signal()  # by Mind Reader

    log_opening = Signal(bool)  # whether a log is being opened
    log_opened = Signal()  # Another log is in use; `log_changed` follows once it is read.
    log_changed = Signal()
    trouble_changed = Signal()
    save_ended = Signal(object)  # the exception, or None
    noticed = Signal(str)

    def __init__(self, preferences: Preferences, rng: Random) -> None:
        super().__init__()
        self.game: SoloGame | TwoPlayerGame | ChallengeGame | None = None
        self.practice: BlufferGame | None = None
        """What was last chosen to practise on. It is never saved, and leaves `game` as it is."""
        self._who: SignedIn | None = None
        self._remembered = PlayerPreferences(preferences)
        self._two_players = TwoPlayerGame(self._remembered.setup_of(None))
        self._played_before_challenge = False
        self.picked_name = ""
        """Whose statistics were last asked for in the table of all players."""
        self._open_requests: set[object] = set()
        self._worker = worker = Worker(preferences)
        self._usual_games = UsualGames(worker, self._remembered, rng)
        worker.setParent(self)
        worker.opening.connect(self.log_opening)
        worker.opened.connect(self.leave_game)
        worker.opened.connect(self.log_opened)
        worker.opened.connect(partial(self._remembered.migrate, worker, self.log_changed.emit))
        worker.changed.connect(self._follow_log)
        worker.trouble_changed.connect(self.trouble_changed)
        worker.save_ended.connect(self.save_ended)
        worker.noticed.connect(self.noticed)
        worker.became_idle.connect(self._check_challenge)

    # Playing.

    def play(self, move: Move) -> None:
        """Throw a move for whoever's turn it is."""
        game, who = self.game, self._who
        if not game or not game.accepts(move):
            return
        if isinstance(game, ChallengeGame):
            assert who
            game.play(move)
            self._worker.add(sign_in.to_be_saved_in_try(who, game), who.log_id)
            self._remembered.remember_duel(who, game)
            return
        shown = game.result
        try:
            game.play(move)
        finally:
            # A round that was scored is saved, even if the opponent then fails to think it over.
            played = None if game.result is shown else game.result
            if who and played:
                self._worker.add(sign_in.to_be_saved(who, played), who.log_id)
        if played is None:  # Player one has chosen, and player two has yet to.
            self.game_changed.emit()
            return
        self.round_played.emit()
        is_against_random = played.opponent == Opponent.key
        if who and is_against_random and self._remembered.count_round_against_random(who):
            self.invited.emit()

    def begin_duel(self) -> None:
        """Let the Bluffer set the scenes of the challenge. Leaving is no way out of that."""
        if isinstance(self.game, ChallengeGame) and self._who:
            self.game.begin_duel()
            self._remembered.remember_duel(self._who, self.game)

    def next_round(self) -> None:
        """Put the result away."""
        if isinstance(self.game, Game):
            self.game.next_round()
            self.game_changed.emit()

    def change_setup(self, setup: GameSetup) -> None:
        """Play on with `setup`, outside any challenge. If it is a change, a new match starts."""
        who, before = self._who, self.setup
        if who and isinstance(self.game, ChallengeGame):
            self.game = self._usual_games.resume(who)
        if isinstance(self.game, Game) and setup != before:
            self._remembered.remember_setup(who, setup)
            self.game.change(setup)
        needs_opponent = (setup.rules, setup.opponent) != (before.rules, before.opponent)
        if who and isinstance(self.game, SoloGame) and needs_opponent:
            self._usual_games.change_opponent(self.game, who)
        is_greeted = setup.rules != before.rules and setup.rules.key in GREETINGS
        self.game_started.emit(_(GREETINGS[setup.rules.key]) if is_greeted else "")

    def guess_habit(self, guess: Habit | None) -> None:
        """Have Creature of Habit tell its secret, after a guess or none."""
        if isinstance(self.game, SoloGame) and (who := self._who):
            self._remembered.remember_solved(who, self.game.guess_habit(guess, self.solved_habits))

    # What the pages show. Totals include the rounds that are not saved yet.

    @property
    def player(self) -> Player | None:
        """The person playing against the computer, if anyone is."""
        if self._who is None:
            return None
        name = self._who.name
        return self._worker.repository.totals().get(name_key(name), Player(name))

    @property
    def players(self) -> list[Player]:
        """Everyone in the log."""
        return list(self._worker.repository.totals().values())

    @property
    def last_player(self) -> Player | None:
        """Who last played this log on this computer, if they are still in it."""
        name = self._remembered.last_player(self.snapshot) if self.snapshot else ""
        return self._worker.repository.totals().get(name_key(name))

    @property
    def setup(self) -> GameSetup:
        """What is being played; during a challenge, what the player usually plays."""
        if isinstance(self.game, Game):
            return self.game.setup
        return self._remembered.setup_of(self._who)

    @property
    def solved_habits(self) -> set[Habit]:
        """The habits that the player has guessed."""
        return self._remembered.solved_habits(self._who)

    @property
    def log_path(self) -> Path:
        """Where the log is."""
        return self._worker.repository.path

    @property
    def snapshot(self) -> Snapshot | None:
        """The log as last read, if it has been."""
        return self._worker.snapshot

    @property
    def is_class_locked(self) -> bool:
        """Whether anyone may have picked anyone's name, so that results are not shown again."""
        return self.snapshot is not None and self.snapshot.is_class_locked

    @property
    def trouble(self) -> Exception | None:
        """Why the log cannot be read just now."""
        return self._worker.trouble

    @property
    def save_state(self) -> SaveState:
        """How far saving is."""
        repository = self._worker.repository
        name = "".join(played.name for played in repository.unsaved()[-1:])
        return SaveState(repository.has_unsaved_rounds, name, repository.waiting.is_kept)

    # A page's requests, which are answered later unless the player has moved on.

    def study_past(
        self, study: Callable[[list[PlayedRound]], T], then: Callable[[T], object], name: str = ""
    ) -> None:
        """Work something out from a player's rounds, by default the present one's, for `then`."""
        if name := name or (self._who.name if self._who else ""):
            self._request(lambda repository: study(rounds_of(repository, name)), then, self._tell)

    def gather_insights(self, then: Callable[[Insights], object], name: str = "") -> None:
        """Work out a player's statistics."""
        self.study_past(gather_insights, then, name)

    def look_at_class(
        self, day: date | None, then: Callable[[ClassDay], object], failed: OnError
    ) -> None:
        """Work out the class's picture of a day, or with None of the latest."""
        self._request(partial(class_day.look_at_class, day=day), then, failed)

    def look_up_challenge(self, name: str, then: Callable[[ChallengeResults], object]) -> None:
        """Read an earlier challenge's scores."""
        self._request(partial(challenge_results, challenge=name), then, self._tell)

    def drop_requests(self) -> None:
        """Answer no request made so far: whoever asked has gone."""
        self._open_requests.clear()

    def _request(self, job: Job[T], then: Callable[[T], object], refused: OnError) -> None:
        def answer(callback: Callable[..., object], result: object) -> None:
            if job in self._open_requests:
                self._open_requests.remove(job)
                callback(result)

        self._open_requests.add(job)
        self._worker.ask(job, partial(answer, then), partial(answer, refused))

    def _tell(self, error: Exception) -> None:
        self.noticed.emit(str(error))

    # Starting and ending a game. `game_started` follows, or else a call of `refused`.

    def start_new_game(self, text: str, refused: OnError) -> None:
        """Add a player and begin."""
        self._sign_in(partial(sign_in.add_player, text), refused)

    def load_game(self, text: str, refused: OnError) -> None:
        """Go on with a stored player's game."""
        self._sign_in(partial(sign_in.load_player, text), refused)

    def start_challenge(self, text: str, refused: OnError) -> None:
        """Begin or resume today's challenge. Only somebody who is not playing yet can be new."""
        may_add = self._who is None
        self._played_before_challenge = not may_add
        self._sign_in(partial(sign_in.enter_challenge, text, may_add), refused)

    def start_two_players(self) -> None:
        """Begin a game between two people, or go on with the one that they left."""
        self.drop_requests()
        self.game = self._two_players
        self.game.resume()
        self.game_started.emit("")

    def leave_challenge(self) -> None:
        """Go back to what came before: the player's usual game, or none."""
        if self._played_before_challenge:
            self.change_setup(self.setup)
        else:
            self.leave_game()

    def leave_game(self, why: str = "") -> None:
        """End the game, or stop waiting for one to start."""
        self.drop_requests()
        if self._who:
            self.practice = None  # The next person may be new to the Bluffer.
        self.game = self._who = None
        self.game_ended.emit(why)

    def _sign_in(self, job: Job[Arrival], refused: OnError) -> None:
        self.drop_requests()
        self._request(job, self._begin, refused)

    def _begin(self, arrival: Arrival) -> None:
        self.drop_requests()
        self._who = who = arrival.player
        self._remembered.welcome(who, self.snapshot)
        self.game = arrival.challenge or self._usual_games.resume(who)
        if arrival.challenge and self._remembered.has_left_duel(who, arrival.challenge):
            arrival.challenge.next_rule()
            arrival.challenge.begin_duel()
        self.game_started.emit(sentences.greeting(who.name, arrival.is_new))
        self._follow_player()

    # Following what others do to the log.

    def _follow_log(self) -> None:
        self._follow_player()
        game, player = self.game, self.player
        # A new term, a restore or an edit has taken this sitting's rounds out of the log.
        if isinstance(game, SoloGame) and player and player.games < game.rounds_played:
            game.new_sitting()
            self.game_changed.emit()
        self.log_changed.emit()

    def _follow_player(self) -> None:
        if not (self._who and self.snapshot):
            return
        try:
            who = sign_in.follow(self._who, self.snapshot, self.log_path.name)
        except LogError as why:
            self.leave_game(str(why))
            return
        if who != self._who:
            # After a join, the survivor has a setup of their own. The game in hand wins.
            self._remembered.remember_setup(who, self.setup)
            self._remembered.welcome(who, self.snapshot)
            self._usual_games.follow(self._who, who)
            self._who = who
            self.game_changed.emit()

    def _check_challenge(self) -> None:
        """End a try if the teacher has moved on, or if the log no longer agrees with it."""
        game, who, snapshot = self.game, self._who, self.snapshot
        if not (isinstance(game, ChallengeGame) and who and snapshot) or self.trouble:
            return
        if why := sign_in.why_try_ends(game, who, snapshot, self.save_state.is_behind):
            self.leave_game(why)

    # The log as a whole. Each callback comes on the window's thread.

    def open_first_log(self, choice: LogChoice) -> None:
        """Use this log, even if it is out of reach."""
        self._worker.open_first(choice)

    def open_log(
        self,
        path: Path,
        then: Callable[[], object],
        refused: OnError,
        prepare: Job[object] | None = None,
    ) -> None:
        """Change to another log if it can be read after `prepare`, and else stay with this one."""
        self._worker.open(path, then, refused, prepare)

    def create_log(self, path: Path, refused: OnError) -> None:
        """Begin an empty log, and change to it."""
        self._worker.open(path, lambda: None, refused, new_logs.create_empty)

    def recreate_log(self, restore: bool, failed: OnError) -> None:
        """Bring back a log that has vanished: as last saved, or empty."""
        self.change_log(partial(new_logs.recreate, restore=restore), failed)

    def save_held_back_rounds(self) -> None:
        """Let the rounds that may belong to another log into this one."""
        self.change_log(held_back.release, self._tell)

    def discard_held_back_rounds(self) -> None:
        """Give those rounds up."""
        self.change_log(held_back.discard, self._tell)

    def change_log(self, job: Job[object], failed: OnError) -> None:
        """Run a job that may let waiting rounds into the log, and then save them."""
        self._worker.ask(job, lambda _result: self.save(), failed)

    def save(self, then: Callable[[Exception | None], object] | None = None) -> None:
        """Save every waiting round. `then` and `save_ended` get the exception, or None."""
        self._worker.save(then)

    def save_and_wait(self) -> None:
        """Like `save`, but block until the try has ended."""
        self._worker.save()
        self._worker.wait()

    def save_as(self, path: Path, then: Callable[[], object], failed: OnError) -> None:
        """Go on in a copy of the log at `path`, for which the unsaved rounds wait from now on."""
        self._worker.save_as(path, then, failed)

    def ask(self, job: Job[T], then: Callable[[T], object], failed: OnError) -> None:
        """Run one of `classroom`'s jobs in the background."""
        self._worker.ask(job, then, failed)

    def work_out(self, job: Callable[[], T], then: Callable[[T], object], failed: OnError) -> None:
        """Like `ask`, for slow work that needs no log."""
        self._worker.run(job, then, failed)

    def close(self) -> None:
        """Give waiting rounds a last try, and end the background thread."""
        self._worker.close()
