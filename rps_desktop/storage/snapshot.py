"""What a log and its record held when they were read."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from rps_desktop.engine.challenge import Try, counting_tries, try_of
from rps_desktop.engine.players import Player, name_key
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.storage.log_format import PlayerLog
from rps_desktop.storage.record import round_table
from rps_desktop.storage.record.facts import Facts
from rps_desktop.storage.record.player_table import PlayerIds

Tries = Mapping[str, Sequence[PlayedRound]]
"""The rounds of each player's try at one challenge, by `name_key`."""


class Snapshot(NamedTuple):
    """It never changes, so threads can share it."""

    log: PlayerLog
    facts: Facts
    ids: PlayerIds
    challenge: str
    """The current one: the class's while it lasts, and else today's."""
    tries: Tries
    is_class_locked: bool
    lost_round: str = ""
    """The id of this user's last saved round, if the record has been found to lack it."""
    held_back: Sequence[PlayedRound] = ()
    """Waiting rounds that may belong to another log, until the player says."""
    waiting_elsewhere: Mapping[Path, int] = {}
    """How many rounds wait for each other log."""

    @property
    def challenge_scores(self) -> dict[str, Try]:
        """How far everyone who has begun the current challenge is, by their names."""
        return scores_of(self.tries, self.log.players)

    def current_player(self, player: str, name: str) -> tuple[str, str] | None:
        """The present id and name of someone who had these. None if they are removed or unknown."""
        if entry := self.ids.survivor(player):
            player, key = entry.id, entry.name_key
        elif self.log.has_row(name) and self.ids.id_of(name) == player:
            key = name_key(name)  # Nothing has been stored for them yet.
        else:
            return None
        if key is None:
            return None
        if key in self.log.players:
            return player, self.log.players[key].name
        return player, name if name_key(name) == key else key


def read_tries(record: Connection, challenge: str, last: Tries | None = None) -> Tries:
    """Everyone's try at a challenge. Those that are as in the `last` reading are not read again."""
    tries = {}
    for key, player, length, latest_id in round_table.summary_of_tries(record, challenge):
        own = last.get(key) if last else None
        if not (own and len(own) == length and own[-1].id == latest_id):
            rounds = round_table.select(record, player=player, challenge=challenge)
            own = counting_tries(rounds).get(challenge)
        if own:
            tries[key] = own
    return tries


def scores_of(tries: Tries, players: Mapping[str, Player]) -> dict[str, Try]:
    """How each of the players' tries stands, by their names."""
    return {players[key].name: try_of(own) for key, own in tries.items() if key in players}
