"""Who a typed name turns out to be, and what becomes of them while they play.

Each function that takes the repository is a job for the worker, and raises `LogError`.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rps_desktop.engine.bluffer.game import ChallengeGame, throw_of
from rps_desktop.engine.bluffer.puzzles import Puzzle, class_puzzle, daily_puzzle, disguised
from rps_desktop.engine.bluffer.stored import puzzle_text, read_puzzle
from rps_desktop.engine.challenge import day_of, is_for_a_class, tries_in
from rps_desktop.engine.players import BadName, clean_name, name_key, new_name
from rps_desktop.engine.rounds import PlayedRound, Round
from rps_desktop.errors import STORAGE_ERRORS, LogError, NameRefused, PlayerMissing
from rps_desktop.language import _
from rps_desktop.sentences import players as sentences
from rps_desktop.storage import players
from rps_desktop.storage.backups import original_of
from rps_desktop.storage.class_lock import is_shut, read_lock
from rps_desktop.storage.disk.files import new_id
from rps_desktop.storage.record.round_table import count_outside_tries
from rps_desktop.storage.repository import CsvRepository
from rps_desktop.storage.snapshot import Snapshot, read_tries


class SignedIn(NamedTuple):
    """Someone who may play: their log's id, their own, and the name that the log has for them."""

    log_id: str
    id: str
    name: str
    first_id: str = ""
    """Their own id while `id` is that of a player to whom they were joined: that can be undone."""


class Arrival(NamedTuple):
    """What signing in has led to."""

    player: SignedIn
    is_new: bool = False
    challenge: ChallengeGame | None = None


def add_player(text: str, repository: CsvRepository) -> Arrival:
    """Put a new player into the log. In a locked class, find a listed one instead."""
    with suppress(*STORAGE_ERRORS):
        repository.read()
    if repository.snapshot and repository.snapshot.is_class_locked:
        with suppress(PlayerMissing):
            return load_player(text, repository)
    name = _checked(new_name, text)
    try:
        player = players.add_player(repository, name)
    except NameRefused:
        raise
    except STORAGE_ERRORS as error:
        raise LogError(_("{name} could not be added. {cause}", name=name, cause=error)) from error
    assert repository.snapshot
    return Arrival(SignedIn(repository.snapshot.facts.id, player, name), is_new=True)


def load_player(text: str, repository: CsvRepository) -> Arrival:
    """Find a stored player. While the log is out of reach, those last read can play on."""
    name, path = _checked(clean_name, text), repository.path
    try:
        snapshot = repository.read()
    except STORAGE_ERRORS:
        if not (repository.snapshot and repository.snapshot.log.find(name)):
            raise
        snapshot = repository.snapshot
    snapshot.log.require_playable()
    if original_of(path) != path and is_shut(
        read_lock(path, snapshot.facts), repository.class_codes
    ):
        raise NameRefused(_("This class is locked. Only its teacher can change it."))
    if player := snapshot.log.find(name):
        return Arrival(SignedIn(snapshot.facts.id, snapshot.ids.id_of(player.name), player.name))
    raise PlayerMissing(sentences.not_found(name))


def enter_challenge(text: str, may_add: bool, repository: CsvRepository) -> Arrival:
    """Find a stored player or else add one, with their try at the current challenge."""
    try:
        arrival = load_player(text, repository)
    except PlayerMissing:
        if not may_add:
            raise
        arrival = add_player(text, repository)
    who, snapshot = arrival.player, repository.read()
    challenge = snapshot.challenge
    # From the record itself: while that cannot be read, the snapshot may lack a try that is begun.
    tries = repository.query(partial(read_tries, challenge=challenge))
    rounds = list(tries.get(name_key(who.name), ()))
    for played in repository.unsaved():
        if (played.player, played.challenge, played.place) == (who.id, challenge, len(rounds)):
            rounds.append(played)
    # A try that has been begun keeps the puzzle that was stored with it.
    puzzle = rounds and read_puzzle(rounds[0].puzzle)
    game = ChallengeGame(
        challenge,
        puzzle or _new_puzzle(repository, snapshot, who.id),
        rounds[0].try_id if rounds else new_id(),
        [throw_of(played) for played in rounds],
        [e for e in tries_in(players.rounds_of(repository, who.name)) if e.challenge != challenge],
    )
    return arrival._replace(challenge=game)


def _new_puzzle(repository: CsvRepository, snapshot: Snapshot, player: str) -> Puzzle:
    """The day's puzzle as it is. A class's is shuffled for each try, as is any after a reset."""
    challenge, seed = snapshot.challenge, snapshot.facts.challenge_seed
    puzzle = class_puzzle(seed) if is_for_a_class(challenge) else daily_puzzle(day_of(challenge))
    given_up = repository.query(lambda record: count_outside_tries(record, player, challenge))
    if not (is_for_a_class(challenge) or given_up):
        return puzzle
    # With the log's path, or a backup or a copy would give a rehearsal with the same shuffle.
    return disguised(puzzle, f"{seed}/{repository.path}/{player}/{given_up}")


def to_be_saved(who: SignedIn, played: Round) -> PlayedRound:
    """A round that has just been played, with an id of its own."""
    return PlayedRound(who.name, played, time.time(), id=new_id(), player=who.first_id or who.id)


def to_be_saved_in_try(who: SignedIn, game: ChallengeGame) -> PlayedRound:
    """The latest round of a try, with its place and its scene. The first carries the puzzle."""
    *before, throw = game.throws
    return to_be_saved(who, throw.round)._replace(
        challenge=game.challenge,
        try_id=game.try_id,
        place=len(before),
        puzzle="" if before else puzzle_text(game.puzzle),
        scene=throw.stored_scene,
    )


def follow(who: SignedIn, snapshot: Snapshot, file_name: str) -> SignedIn:
    """The same player after a rename or a join. Raises `LogError` if they cannot play on."""
    if not snapshot.facts.is_log(who.log_id):
        raise LogError(_("{file} is not the log in which you were playing.", file=file_name))
    own_id = who.first_id or who.id
    if now := snapshot.current_player(own_id, who.name):
        return SignedIn(snapshot.facts.id, *now, "" if now[0] == own_id else own_id)
    if snapshot.ids.was_removed(own_id):
        raise LogError(_("{name} was removed from the player log.", name=who.name))
    raise LogError(_("{name} is no longer in the log.", name=who.name))


def why_try_ends(game: ChallengeGame, who: SignedIn, snapshot: Snapshot, is_saving: bool) -> str:
    """Why a window must leave a try, or nothing if it may go on."""
    if snapshot.challenge != game.challenge:
        if is_for_a_class(game.challenge) and not is_for_a_class(snapshot.challenge):
            return "" if game.is_over else _("The class's challenge has ended.")
        # A day's try that was begun before midnight may be finished.
        may_go_on = (game.throws or game.is_in_duel) and not is_for_a_class(snapshot.challenge)
        return "" if may_go_on else _("A new challenge has begun.")
    recorded = [throw_of(played) for played in snapshot.tries.get(name_key(who.name), ())]
    if game.is_over:
        del recorded[len(game.throws) :]  # Rounds beyond a try's end count for nothing.
    if is_saving or recorded == game.throws:
        return ""
    if recorded:
        return _("This try has changed meanwhile, perhaps in another window.")
    return _("This try was reset, and can be begun again.")


def _checked(check: Callable[[str], str], text: str) -> str:
    try:
        return check(text)
    except BadName as error:
        raise NameRefused(str(error)) from None
