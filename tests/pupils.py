"""Makes the logs that pupils hand in, by playing on them as the game does."""

import json
import re
from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from itertools import count

from rps_desktop.classroom import importing
from rps_desktop.control import sign_in
from rps_desktop.engine.bluffer.game import ChallengeGame
from rps_desktop.engine.bluffer.puzzles import daily_puzzle
from rps_desktop.engine.bluffer.rules import SCENES, Way
from rps_desktop.engine.challenge import counting_tries, day_of
from rps_desktop.engine.players import Player, name_key
from rps_desktop.engine.rounds import PlayedRound, Round
from rps_desktop.engine.rules import CLASSIC, Move
from rps_desktop.engine.together import OPPONENTS_SHOWN, ROUNDS_EACH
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
# The player's move, as it relates to the Bluffer's.
_ANSWERS = {"W": Way.BEATS, "L": Way.LOSES, "T": Way.TRUTH, "t": Way.TRUTH}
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


def throw(game, letter):
    """Play the Bluffer: t ties in a new test, and W, L or T is that outcome in the duel."""
    game.next_rule()
    if letter == "t":
        game.set_scene(next(scene for scene in SCENES if scene not in game.board.scenes))
    elif not game.is_in_duel:
        game.begin_duel()
    move = _ANSWERS[letter].move_for(game.board.riddle.rule.move_in(game.scene))
    assert (game.accepts(move), game.is_in_duel) == (True, letter != "t")
    game.play(move)


def add_throws(repository, name, script, challenge="", times=_clock):
    """Go on with a player's try, one `throw` for each letter. Or begin one at a past challenge."""
    who, _is_new, game = sign_in.enter_challenge(name, False, repository)
    if challenge not in ("", game.challenge):
        game = ChallengeGame(challenge, daily_puzzle(day_of(challenge)), new_id())
    for letter in script:
        throw(game, letter)
        played = sign_in.to_be_saved_in_try(who, game)._replace(played_at=next(times))
        repository.add(played, who.log_id)


@contextmanager
def _sitting(log, name, begin_with=b""):
    """A repository in which the player is known, and which is saved afterwards."""
    if not log.exists():
        write(log, begin_with)
    with closing(CsvRepository(log, [log.parent / ".data"], print)) as repository:
        if not repository.read().log.find(name):
            players.add_player(repository, name)
        yield repository
        repository.save()


def play(log, name, outcomes, challenge="", begin_with=b""):
    """Save a round against Random for each W, L or T, each a second after the one before."""
    with _sitting(log, name, begin_with) as repository:
        for letter in outcomes:
            add_round(repository, name, ROUNDS[letter], next(_clock), challenge)
    return log


def play_try(log, name, script, challenge=""):
    """Save the rounds of `add_throws`."""
    with _sitting(log, name) as repository:
        add_throws(repository, name, script, challenge)
    return log


def in_a_row(name, rounds, start):
    """A player's rounds for `import_rounds`, a second apart from the local time `start`."""
    return [PlayedRound(name, each, start.timestamp() + n) for n, each in enumerate(rounds)]


def dice(rng):
    """Fifty rounds against each opponent, in which both sides throw at random."""
    return [
        Round(CLASSIC, key, *rng.choices(CLASSIC.moves, k=2))
        for key in OPPONENTS_SHOWN
        for _ in range(ROUNDS_EACH)
    ]


def lesson_of_dice(start, pupils, rng):
    """The rounds of a whole lesson, for `import_rounds`."""
    return [each for n in range(pupils) for each in in_a_row(f"Pupil {n}", dice(rng), start)]


def contents(folder):
    """Every file below a folder, with its bytes."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def files_naming(folder, *names):
    """The names of the files below a folder that hold any of these names, in any case."""

    def has_a_name(data):
        # Ids are random, and now and then they spell a name such as Ada.
        text = re.sub("[0-9a-f]{12,16}", " ", data.decode(errors="replace").lower())
        spellings = {each for name in names for each in (name, json.dumps(name)[1:-1])}
        return any(each.lower() in text for each in spellings)

    return sorted(path.name for path, data in contents(folder).items() if has_a_name(data))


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


def put_in(log, rounds):
    """Add rounds of any time to a log, and their players."""
    with closing(CsvRepository(log, [log.parent / ".data"], print)) as repository:
        import_rounds(repository, rounds)
