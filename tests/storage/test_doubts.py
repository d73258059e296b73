"""A file that could mean two things is read plainly, and the doubt is named."""

import pytest

from rps_desktop import classroom
from rps_desktop.engine.players import Player
from rps_desktop.engine.rules import Outcome
from rps_desktop.errors import NeedsReview
from rps_desktop.storage.log_format import read_log
from rps_desktop.storage.reader import LogReader
from tests.storage.scenes import WIN, play, totals

THREE = "Ida,5,2,1\nMax,4,4,0\nEva,1,2,3\n"
HEADER = "Name,Wins,Losses,Ties\n"


def doubts_of(log):
    return [str(doubt) for doubt in log.doubts]


@pytest.mark.parametrize(
    ("data", "doubt", "first", "players"),
    [
        (b"Al,1,2,3\nZo\xeb,1,1,1\r\n\x1a", "Line 2: this text is not Unicode", ("Al", 1, 2, 3), 2),
        (b"OTTO \xc5s,1,2,3\n", "Line 1: this text is not", ("OTTO Ås", 1, 2, 3), 1),
        ("高橋,1,2,3\n".encode("cp932"), "Line 1: this text is not", ("\ufffd‚‹´", 1, 2, 3), 1),
        (b"Zo\xeb,1,2,3\nRen\xc3\xa9,1,1,1\n", "Line 1: this text is not", ("Zoë", 1, 2, 3), 2),
        (b"Ida,5,2,1\nMax,4711,4,4,0\n", "Line 2: it has more than three", ("Ida", 5, 2, 1), 2),
        (b"4711,5,2,1,Ida\n", "Line 1: it has more than three", ("4711", 5, 2, 1), 1),
        (
            b"Name,Family,W,L,T\nIda,,5,2,1\nMax,Berg,1,1,1",
            'Line 3: is "Berg"',
            ("Ida", 5, 2, 1),
            2,
        ),
        (b"W,L,T,Family,Name\n5,2,1,Berg,Ida\n", 'Line 2: is "Berg"', ("Ida", 5, 2, 1), 1),
        (f"{THREE}Alle,10,8,4".encode(), 'Line 4: is "Alle" a player', ("Ida", 5, 2, 1), 4),
        (f"{THREE}Total,10,8,4".encode(), 'Line 4: is "Total"', ("Ida", 5, 2, 1), 3),
        (f"{HEADER}{THREE}Total,10,8,4".encode(), 'Line 5: is "Total"', ("Ida", 5, 2, 1), 3),
        (f"Al,7,7,7\n{THREE}5B,10,8,4\n,,,".encode(), 'Line 5: is "5B"', ("Al", 7, 7, 7), 5),
        (b"Nom;Gains;Nuls;Pertes\nIda;5;1;2", "Line 1: this header does", ("Ida", 5, 1, 2), 1),
        (b"Name,Wins,Losses,Games\nIda,5,2,8", "Line 1: this header does", ("Ida", 5, 2, 8), 1),
    ],
)
def test_each_doubt_with_its_plain_reading(data, doubt, first, players):
    log = read_log(data)
    assert [text[: len(doubt)] for text in doubts_of(log)] == [doubt]
    assert (next(iter(log.players.values())), len(log.players)) == (first, players)
    assert log.problems == []


@pytest.mark.parametrize(
    "text",
    [
        "Zoë,1,2,3\n",
        "123,1,2,3,,\n",
        "Ida,5,2,1,good\n",
        "Name,ID,W,L,T,Games\nIda,4711,5,2,1,8\n",
        "Name,Class,W,L,T\nIda,5B,5,2,1\n",
        "Name,W,L,T,Notes\nIda,5,2,1,good\n",
        "Ida,10,4,2\nMax,10,4,2\nAlle,20,8,4\n",
        "Ida,1,2,3\nMax,1,2,3\nEva,1,2,3\nAlle,3,6,9\n",
        f"{THREE}Alle,10,8,5\n",
        f"{THREE}Alle,10,8,4\nZed,0,0,0\n",
        "Ida,away,away,away\nMax,1,2,3\n",
    ],
)
def test_what_raises_no_doubt(text):
    log = read_log(text.encode())
    assert log.doubts == []
    log.require_playable()


@pytest.mark.parametrize(
    "data",
    [
        b"Clase 5B\nNombre;Ganadas;Empates;Perdidas\nIda;5;1;2\n",
        "名前,勝ち,引き分け,負け\nIda,5,1,2\n".encode("cp932"),
    ],
)
def test_a_header_in_unknown_words_allows_no_game(data):
    log = read_log(data)
    with pytest.raises(NeedsReview, match="wrong column"):
        log.require_playable()
    with pytest.raises(NeedsReview):
        log.with_rounds([("Ida", Outcome.LOSS)])
    with pytest.raises(NeedsReview):
        log.with_players([Player("Al")])


@pytest.mark.parametrize("header", ["", HEADER])
@pytest.mark.parametrize("name", ["Alle", "Total"])
def test_no_round_or_new_player_hides_that_the_last_row_may_be_a_sum(header, name):
    log = read_log(f"{header}{THREE}{name},10,8,4\n".encode())
    with pytest.raises(NeedsReview, match="may be a sum"):
        log.with_rounds([("Ida", Outcome.WIN)])
    with pytest.raises(NeedsReview, match="may be a sum"):
        log.with_players([Player("Al")])


def test_a_player_whose_round_makes_the_sum_is_not_doubted():
    log = read_log(f"{THREE}Al,9,8,4\n".encode())
    assert log.with_rounds([("Al", Outcome.WIN)]).doubts == []


def test_a_total_without_a_header_is_no_player_even_after_a_restart(log, open_repository):
    log.write_text(data := f"{THREE}Total,10,8,4\n")
    first = open_repository()
    with pytest.raises(NeedsReview):
        play(first, WIN, name="Ida")
    first.close()
    restarted = open_repository()
    assert (list(restarted.totals()), log.read_text()) == (["ida", "max", "eva"], data)
    with pytest.raises(NeedsReview, match="may be a sum"):
        restarted.read().log.require_playable()


def test_a_total_that_is_added_by_hand_to_a_played_log_is_doubted(log, repository):
    play(repository, WIN)
    log.write_bytes(log.read_bytes() + b"Total, 13, 8, 9\n")
    assert repository.read().log.may_end_in_a_sum
    assert list(totals(log)) == ["Bart", "Ron", "Ronald"]


@pytest.mark.parametrize("name", ["Al", "Total"])
@pytest.mark.parametrize("last_to_play", ["the last row", "a row above"])
def test_a_last_row_that_the_game_wrote_is_never_doubted(log, open_repository, name, last_to_play):
    log.write_text(f"Ida,4,2,1\nMax,4,4,0\nEva,1,2,3\n{name},8,8,4\n")
    playing, watching = open_repository(), open_repository()
    for each in [name, name, "Ida"] if last_to_play == "a row above" else ["Ida", name, name]:
        play(playing, WIN, name=each)
    assert read_log(log.read_bytes()).may_end_in_a_sum
    for seen in (watching.read().log, open_repository().read().log, LogReader(log).load()):
        assert (seen.doubts, seen.find(name)) == ([], (name, 10, 8, 4))
    renamed = log.rename(log.with_name("7b.csv"))
    assert play(open_repository(renamed), WIN, name="Max").log.find("Max").wins == 5


def test_restoring_a_backup_does_not_settle_its_doubt(log, open_repository):
    log.write_text(f"{THREE}Alle,10,8,4\n")
    repository = open_repository()
    log.write_text(THREE)
    classroom.restore(repository, classroom.backups(repository)[0])
    assert LogReader(log).load().may_end_in_a_sum
