"""Makes the logs that pupils hand in, by playing on them as the game does."""

from collections import Counter
from functools import partial
from itertools import count

from rps_desktop.classroom import importing
from rps_desktop.engine.challenge import counting_tries
from rps_desktop.engine.players import Player, name_key
from rps_desktop.engine.rounds import PlayedRound, Round
from rps_desktop.engine.rules import CLASSIC, Move
from rps_desktop.paths import resource
from rps_desktop.storage import players
from rps_desktop.storage.disk.files import new_id
from rps_desktop.storage.log_format import read_log
from rps_desktop.storage.record import round_table
from rps_desktop.storage.repository import CsvRepository

STARTER = resource("starter_roster.csv").read_bytes()
ROUNDS = {
    letter: Round(CLASSIC, "random", Move.ROCK, other)
    for letter, other in {"W": Move.SCISSORS, "L": Move.PAPER, "T": Move.ROCK}.items()
}
_clock = count(1_772_439_304.25)


def write(path, data):
    """Make a file and its folders."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def add_round(repository, name, played, played_at, challenge=""):
    """Hand the repository a round as the window does, for whoever has this name now."""
    snapshot = repository.snapshot
    player = snapshot.ids.id_of(name)
    entry = PlayedRound(name, played, played_at, challenge, new_id(), player)
    if challenge:
        recorded = repository.query(partial(round_table.select, player=player, challenge=challenge))
        own = [e for e in recorded + repository.unsaved() if e.player == player]
        so_far = counting_tries(own).get(challenge, [])
        entry = entry._replace(try_id=so_far[0].try_id if so_far else new_id(), place=len(so_far))
    repository.add(entry, snapshot.facts.id)
    return entry


def play(log, name, outcomes, challenge="", begin_with=b""):
    """Save a round for each W, L or T, each a second after the one before."""
    if not log.exists():
        write(log, begin_with)
    repository = CsvRepository(log, [log.parent / ".data"], print)
    if not repository.read().log.find(name):
        players.add_player(repository, name)
    for letter in outcomes:
        add_round(repository, name, ROUNDS[letter], next(_clock), challenge)
    repository.save()
    repository.close()
    return log


def contents(folder):
    """Every file below a folder, with its bytes."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def quietly(_done, _total):
    pass


def import_sources(repository, sources, choices=None):
    _known, rows = importing.look_at(repository, sources)
    return importing.carry_out(repository, rows, choices or importing.Choices(), quietly)


def add_names(repository, names):
    return import_sources(repository, [importing.Source("", names=names)])


def import_rounds(repository, rounds):
    """Import a log that has just these rounds."""
    players = {each.name: Player(each.name) for each in rounds}
    for name, player in players.items():
        players[name] = player.after(each.round.outcome for each in rounds if each.name == name)
    log = read_log(b"").with_players(players.values())
    recorded, places = [], Counter()
    for each in rounds:
        if each.challenge:
            try_id = f"{each.name}/{each.challenge}"
            each = each._replace(try_id=try_id, place=places[try_id])
            places[try_id] += 1
        recorded.append(each._replace(name=name_key(each.name), id=each.id or new_id()))
    return import_sources(repository, [importing.Source("", log=log, rounds=recorded)])
