"""A teacher's changes, and what they do to the other windows and their waiting rounds."""

import errno
import itertools
import shutil
from datetime import date, datetime, timedelta

import pytest

from rps_desktop import classroom
from rps_desktop.classroom.importing import Choices, Source, Sum, find_sources
from rps_desktop.classroom.review.accepting import replace_reviewed
from rps_desktop.control import sign_in
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.errors import LogError, NameRefused
from rps_desktop.storage import backups, players
from rps_desktop.storage.backups import Cause
from rps_desktop.storage.disk import files
from rps_desktop.storage.log_format import read_log
from rps_desktop.storage.record import database
from tests.pupils import (
    add_names,
    add_throws,
    contents,
    import_rounds,
    import_sources,
    quietly,
    write,
)
from tests.storage.scenes import (
    LOSS,
    LOST_MATCH,
    WIN,
    add,
    bluff,
    held_by_another_program,
    owners,
    play,
    recorded,
    rounds_of,
    scores,
    script_of,
    sql,
    totals,
)

ONLY_NEW_ROUNDS = Choices(answer_for_all=Sum.NEW_ROUNDS_ONLY)
_clock = itertools.count(1_750_000_000.5)


@pytest.fixture
def teacher(open_repository, tmp_path):
    return open_repository(folder=tmp_path / "teacher")


def entry(name="Bart", played=WIN, challenge=""):
    return PlayedRound(name, played, next(_clock), challenge, files.new_id())


class Pupil:
    """Somebody who has signed in, and whose rounds go by their id from then on."""

    def __init__(self, repository, name):
        self.repository, self.who = repository, sign_in.load_player(name, repository).player

    def add(self, played):
        log_id, player, name = self.who.log_id, self.who.id, self.who.name
        self.repository.add(entry(name, played)._replace(player=player), log_id)

    def play(self, played):
        self.add(played)
        self.repository.save()

    @property
    def name(self):
        """What they are called now, or None if they cannot play on."""
        now = self.repository.read().current_player(self.who.id, self.who.name)
        return now and now[1]


def undo(teacher):
    classroom.restore(teacher, classroom.backups(teacher)[0])


def quit_unsaved(repository):
    away = repository.path.parent.rename(repository.path.parent.with_name("away"))
    repository.close()
    away.rename(repository.path.parent)


def test_a_rename_takes_totals_and_rounds_along(log, repository, teacher, notices):
    bart, ron = Pupil(repository, "Bart"), Pupil(repository, "Ron")
    bart.play(WIN)
    bart.add(LOSS)
    classroom.rename(teacher, "bart", "Bo")
    # The window has yet to hear of it.
    bart.play(WIN)
    assert (bart.name, ron.name) == ("Bo", "Ron")
    assert log.read_bytes() == b"Bo, 11, 2, 8\nRon, 3, 2, 1\nRonald, 0, 5, 0\n"
    assert (rounds_of(teacher, "Bo"), notices) == ([WIN, LOSS, WIN], [])


def test_a_change_of_case_keeps_the_rounds(log, teacher):
    play(teacher, WIN)
    classroom.rename(teacher, "Bart", "BART")
    assert (totals(log)["BART"], owners(log)) == ((10, 1, 8), ["bart"])


def test_waiting_rounds_follow_their_player_and_not_the_name(
    log, repository, teacher, open_repository
):
    add(repository, WIN, name="Ron")
    add(repository, LOSS, name="Ronald")
    quit_unsaved(repository)
    classroom.rename(teacher, "Ron", "Ronny")
    classroom.rename(teacher, "Ronald", "Ron")
    classroom.rename(teacher, "Ronny", "Ronnie")
    restarted = open_repository()
    restarted.save()
    assert totals(log) == {"Bart": (9, 1, 8), "Ronnie": (4, 2, 1), "Ron": (0, 6, 0)}


def test_a_join_adds_up(log, repository, teacher):
    play(repository, WIN, name="Ron")
    play(repository, LOSS, name="Ronald")
    assert classroom.rename(teacher, "Ron", "ronald") == "Ronald"
    assert len(totals(log)) == 3
    classroom.rename(teacher, "Ron", "ronald", may_join=True)
    assert totals(log) == {"Bart": (9, 1, 8), "Ronald": (4, 8, 1)}
    assert rounds_of(teacher, "Ronald") == [WIN, LOSS]


@pytest.mark.parametrize(("old", "new"), [("Ron", "Ronald"), ("Ronald", "Ron")])
@pytest.mark.parametrize(("first", "score"), [("Ron", 36), ("Ronald", 17)])
def test_a_join_keeps_the_try_that_was_finished_first_whole(log, teacher, old, new, first, score):
    tries = {"Ron": "WWWW" * 3, "Ronald": "tLWWWW" + "LLL" + "ttWWWW"}
    (second,) = tries.keys() - {first}
    # They play side by side, and the one who begins later finishes first. Ronald's try is longer.
    for name in (second, first):
        add_throws(teacher, name, tries[name][:-1])
    for name in (first, second):
        add_throws(teacher, name, tries[name][-1])
    assert scores(teacher.save().challenge_scores) == {"Ron": (36, 3), "Ronald": (17, 3)}
    classroom.rename(teacher, old, new, may_join=True)
    assert scores(teacher.read().challenge_scores) == {new: (score, 3)}
    assert script_of(teacher.read(), new.lower()) == tries[first]
    assert totals(log)[new] == (3 + 12 + 8, 7 + 4, 1 + 3)


@pytest.mark.parametrize(("old", "new"), [("Ron", "Ronald"), ("Ronald", "Ron")])
@pytest.mark.parametrize(("later", "counts"), [("L" * 9, "L" * 9), ("WW", "t" * 10)])
def test_a_join_prefers_a_finished_try_and_else_the_longer(teacher, old, new, later, counts):
    bluff(teacher, "t" * 10, name="Ron")
    bluff(teacher, later, name="Ronald")
    classroom.rename(teacher, old, new, may_join=True)
    assert script_of(teacher.read(), new.lower()) == counts


def test_undoing_a_join_sends_only_the_joined_player_back(log, teacher, open_repository):
    pupils = [Pupil(open_repository(), name) for name in ("Ron", "Ronald")]
    for pupil in pupils:
        pupil.play(WIN)
    classroom.rename(teacher, "Ron", "Ronald", may_join=True)
    for pupil in pupils:
        assert pupil.name == "Ronald"
        pupil.add(LOSS)
    undo(teacher)
    for pupil in pupils:
        pupil.repository.save()
    assert [pupil.name for pupil in pupils] == ["Ron", "Ronald"]
    assert totals(log) == {"Bart": (9, 1, 8), "Ron": (4, 3, 1), "Ronald": (1, 6, 0)}


def test_no_round_brings_a_removed_name_back(log, repository, teacher, notices):
    bart, ron, ronald = (Pupil(repository, name) for name in ("Bart", "Ron", "Ronald"))
    bart.play(WIN)
    ron.play(WIN)
    bart.add(WIN)
    classroom.remove(teacher, ["Bart", "Ronald"])
    repository.save()
    assert (bart.name, ron.name, ronald.name) == (None, "Ron", None)
    bart.play(WIN)
    assert (repository.unsaved(), repository.held_back()) == ([], [])
    assert (log.read_bytes(), owners(log), notices) == (b"Ron, 4, 2, 1\n", ["ron"], [])


def live_bytes(log):
    """Everything in the class's folder but its backups and past terms, in lower case."""
    live = [path for path in log.parent.iterdir() if path.is_file() and ".term-" not in path.name]
    assert {log, database.record_of(log)} <= set(live)
    return b"".join(path.read_bytes() for path in live).lower()


def play_a_long_lesson(teacher, name):
    """Enough to fill and split many pages of the record. Only `name` throws Spock or Lizard."""
    for _ in range(29):
        add(teacher, *[LOST_MATCH] * 5, name=name)
        play(teacher, *[WIN] * 5, name="Ron")


def test_a_removed_pupils_names_and_moves_are_in_no_live_file(log, teacher):
    for name in ("Quirinus", "Xanthippe"):
        players.add_player(teacher, name)
    play(teacher, LOST_MATCH, name="Xanthippe")
    classroom.rename(teacher, "Xanthippe", "Quirinus", may_join=True)
    play_a_long_lesson(teacher, "Quirinus")
    classroom.rename(teacher, "Quirinus", "Wenceslas")
    assert all(word in live_bytes(log) for word in (b"wenceslas", b"spock", b"lizard"))
    classroom.remove(teacher, ["Wenceslas"])
    words = (b"xanthippe", b"quirinus", b"wenceslas", b"spock", b"lizard")
    assert [word for word in words if word in live_bytes(log)] == []
    assert rounds_of(teacher, "Ron") == [WIN] * 145


def test_last_terms_moves_are_in_no_live_file(log, teacher):
    play_a_long_lesson(teacher, "Bart")
    words = (b"spock", b"lizard", b"paper", b"rock")
    assert all(word in live_bytes(log) for word in words)
    assert len(recorded(classroom.new_term(teacher))) == 290
    assert [word for word in words if word in live_bytes(log)] == []


def test_the_name_of_a_row_that_was_deleted_by_hand_ends_with_the_term(log, teacher):
    play(teacher, WIN)
    log.write_bytes(b"Ron, 3, 2, 1\n")
    classroom.new_term(teacher)
    assert b"bart" not in live_bytes(log)


def test_a_removed_name_is_free_for_somebody_else(log, repository, teacher, open_repository):
    add(repository, LOSS)
    quit_unsaved(repository)
    classroom.remove(teacher, ["Bart"])
    teacher.read()
    players.add_player(teacher, "bart")
    play(teacher, WIN, name="bart")
    assert not open_repository().save().log.find("Bart").losses
    assert (totals(log)["bart"], owners(log)) == ((1, 0, 0), ["bart"])


@pytest.mark.parametrize(
    "change",
    [
        lambda teacher: classroom.rename(teacher, "Bart", "Bo"),
        lambda teacher: classroom.rename(teacher, "Bart", "Ron", may_join=True),
        lambda teacher: classroom.remove(teacher, ["Ron"]),
        lambda teacher: add_names(teacher, ["Zoe"]),
        lambda teacher: import_rounds(teacher, [entry("Zoe")]),
        classroom.new_term,
    ],
)
def test_a_restore_undoes_a_change_for_every_window(log, repository, teacher, notices, change):
    before = play(repository, WIN)
    add(repository, LOSS)
    change(teacher)
    repository.read()
    undo(teacher)
    assert log.read_bytes() == before.log.data
    assert repository.save().challenge == before.challenge
    assert (totals(log)["Bart"], rounds_of(teacher), notices) == ((10, 2, 8), [WIN, LOSS], [])


def test_undoing_a_removal_leaves_earlier_renames_alone(log, repository, teacher):
    ron, bart = Pupil(repository, "Ron"), Pupil(repository, "Bart")
    bart.play(WIN)
    classroom.rename(teacher, "Ron", "Ronny")
    classroom.remove(teacher, ["Bart"])
    assert bart.name is None
    undo(teacher)
    assert (ron.name, bart.name) == ("Ronny", "Bart")
    bart.play(LOSS)
    assert (totals(log)["Bart"], rounds_of(teacher)) == ((10, 2, 8), [WIN, LOSS])


def test_a_restore_to_before_a_player_came_holds_their_rounds_back(log, repository, teacher):
    add_names(teacher, ["Zoe"])
    zoe = Pupil(repository, "Zoe")
    zoe.add(WIN)
    undo(teacher)
    assert (len(repository.save().held_back), zoe.name, "Zoe" in totals(log)) == (1, None, False)


def test_each_backup_tells_what_was_done_to_whom(teacher):
    classroom.rename(teacher, "bart", "Bo")
    classroom.rename(teacher, "Bo", "ron", may_join=True)
    classroom.remove(teacher, ["ron", "Ronald"])
    undo(teacher)
    assert [(each.cause, names) for each, names in classroom.names_changed(teacher).items()] == [
        (Cause.RESTORE, []),
        (Cause.REMOVE, [("Ron", None), ("Ronald", None)]),
        (Cause.RENAME, [("Bo", "Ron")]),
        (Cause.RENAME, [("Bart", "Bo")]),
    ]


def test_a_restore_can_be_undone_in_turn(log, repository, teacher):
    bart = Pupil(repository, "Bart")
    classroom.rename(teacher, "Bart", "Bo")
    assert bart.name == "Bo"
    undo(teacher)
    assert bart.name == "Bart"
    bart.add(WIN)
    undo(teacher)
    repository.save()
    assert (bart.name, totals(log)["Bo"]) == ("Bo", (10, 1, 8))
    causes = [backup.cause for backup in classroom.backups(teacher)]
    assert causes == [Cause.RESTORE, Cause.RESTORE, Cause.RENAME]


@pytest.mark.parametrize("edited", [b"Ronny, 3, 2, 1\n", b"", b"\x89PNG\r\n\x1a\n\0\0"])
def test_an_outside_edit_is_still_noticed_after_a_change_and_can_be_undone(
    log, teacher, notices, edited
):
    classroom.rename(teacher, "Ron", "Ronny")
    before = play(teacher, WIN).log.data
    log.write_bytes(edited)
    undo(teacher)
    assert "changed from outside" in notices[0]
    assert (log.read_bytes(), rounds_of(teacher)) == (before, [WIN])


def test_a_backup_without_its_record_is_restored_and_the_rounds_stay(log, teacher):
    play(teacher, WIN)
    classroom.rename(teacher, "Bart", "Bo")
    (backup,) = classroom.backups(teacher)
    database.record_of(backup.path).unlink()
    classroom.restore(teacher, backup)
    assert (totals(log)["Bart"], rounds_of(teacher)) == ((10, 1, 8), [WIN])


@pytest.mark.parametrize("part", ["facts", "rounds", "rounds_by_player"])
def test_a_backup_with_a_damaged_record_is_refused(log, teacher, part):
    play(teacher, WIN)
    classroom.rename(teacher, "Bart", "Bo")
    (backup,) = classroom.backups(teacher)
    damaged = database.record_of(backup.path)
    [(page,)] = sql(damaged, f"SELECT rootpage FROM sqlite_master WHERE name = '{part}'")
    [(size,)] = sql(damaged, "PRAGMA page_size")
    with damaged.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    before = contents(log.parent)
    with pytest.raises(LogError):
        classroom.restore(teacher, backup)
    assert contents(log.parent) == before


def test_whoever_signed_in_under_a_later_name_gets_the_earlier_one_back(repository, teacher):
    classroom.rename(teacher, "Bart", "Bo")
    pupil = Pupil(repository, "Bo")
    undo(teacher)
    assert pupil.name == "Bart"


def test_rounds_that_a_restore_gave_up_are_not_taken_for_lost(repository, teacher, open_repository):
    classroom.rename(teacher, "Ron", "Ronny")
    play(repository, WIN)
    repository.close()
    undo(teacher)
    assert (rounds_of(teacher), open_repository().read().lost_round) == ([], "")


def test_a_restore_brings_back_the_challenge_of_that_time(teacher):
    classroom.new_challenge(teacher)
    then = bluff(teacher, "tW")
    classroom.new_term(teacher)
    classroom.new_challenge(teacher)
    undo(teacher)
    now = teacher.read()
    assert (now.challenge, script_of(now)) == (then.challenge, "tW")
    assert now.facts.challenge_seed == then.facts.challenge_seed


def old_backup(log, cause, days):
    """The two files of a backup."""
    name = f"player_log.backup-{cause}-{datetime.now() - timedelta(days):%Y-%m-%d-%H%M%S}.csv"
    path = backups.folder_of(log) / name
    return [write(path, ""), write(database.record_of(path), "")]


@pytest.mark.parametrize(
    ("newer", "cause", "is_kept"),
    [
        (9, "add", False),
        (8, "add", True),
        (9, "rename", True),
        (9, "unheard_of", True),
    ],
)
def test_a_change_keeps_the_ten_newest_backups_and_the_latest_of_each_kind(
    log, teacher, newer, cause, is_kept
):
    for age in range(1, newer + 1):
        old_backup(log, "add", age)
    oldest = old_backup(log, cause, 31)
    add_names(teacher, ["Zoe"])
    assert [path.exists() for path in oldest] == [is_kept] * 2
    assert len(classroom.backups(teacher)) == newer + 1 + is_kept


@pytest.mark.parametrize("cause", ["edit", "review", "upgrade"])
def test_backups_that_may_hold_the_only_copy_of_scores_are_never_deleted(log, teacher, cause):
    for age in range(400, 412):
        old_backup(log, cause, age)
    add_names(teacher, ["Zoe"])
    assert len(classroom.backups(teacher)) == 13


def test_a_hundred_renames_leave_one_folder_with_at_most_twelve_copies(log, teacher):
    play(teacher, WIN)
    classroom.remove(teacher, ["Ronald"])
    for number in range(100):
        classroom.rename(teacher, f"Ron{number or ''}", f"Ron{number + 1}")
    classroom.new_challenge(teacher)
    in_sight = {path.name for path in log.parent.glob("[!.]*")}
    assert in_sight == {log.name, f"{log.name}.record.sqlite3", f"{log.name}.backups"}
    assert len(list(log.parent.glob("*.backups/*.sqlite3"))) <= 12
    kept = classroom.backups(teacher)
    assert [backup.cause for backup in kept] == [Cause.RENAME] * 10 + [Cause.REMOVE]
    classroom.restore(teacher, kept[-1])
    assert list(totals(log)) == ["Bart", "Ron", "Ronald"]


@pytest.mark.parametrize("failing_write", range(1, 6))
def test_a_new_term_that_fails_on_a_full_disk_leaves_nothing(
    log, teacher, monkeypatch, failing_write
):
    play(teacher, WIN)
    classroom.rename(teacher, "Ron", "Ronny")
    before, write_new, writes = contents(log.parent), files.write_new, itertools.count(1)

    def write_until_full(path, data, log):
        if next(writes) >= failing_write:
            write_new(path, data[: len(data) // 2], log)
            raise OSError(errno.ENOSPC, "No space left on device")
        write_new(path, data, log)

    monkeypatch.setattr(files, "write_new", write_until_full)
    with pytest.raises(OSError, match="No space"):
        classroom.new_term(teacher)
    assert contents(log.parent) == before


def test_adding_names_adds_only_those_that_are_new(log, teacher):
    assert add_names(teacher, ["Zoe", "ron", "ZOE", "Al", "RON"]) == (2, 0)
    assert log.read_bytes().endswith(b"Ronald, 0, 5, 0\nZoe, 0, 0, 0\nAl, 0, 0, 0\n")
    assert classroom.backups(teacher)[0].cause is Cause.ADD_NAMES


def test_a_list_adds_a_name_once_whatever_its_apostrophe(log, teacher):
    add_names(teacher, ["O'Neil", "O\N{RIGHT SINGLE QUOTATION MARK}Neil"])
    assert list(totals(log))[3:] == ["O'Neil"]


def test_a_new_term_archives_a_pair_and_takes_the_waiting_rounds(
    log, repository, teacher, open_repository
):
    play(repository, WIN)
    add(repository, LOSS)
    archived = classroom.new_term(teacher)
    repository.save()
    assert totals(log) == {"Bart": (0, 1, 0), "Ron": (0, 0, 0), "Ronald": (0, 0, 0)}
    assert (owners(log), rounds_of(repository)) == (["bart"], [LOSS])
    assert (totals(archived)["Bart"], rounds_of(open_repository(archived))) == ((10, 1, 8), [WIN])
    assert classroom.new_term(teacher) != archived


def test_a_teacher_can_rename_a_row_that_was_just_renamed_by_hand(log, teacher):
    play(teacher, WIN, LOSS)
    log.write_bytes(log.read_bytes().replace(b"Bart", b"Bort"))
    classroom.rename(teacher, "Bort", "Bert")
    players.add_player(teacher, "Bart")
    assert (rounds_of(teacher, "Bert"), rounds_of(teacher)) == ([WIN, LOSS], [])


@pytest.mark.parametrize(
    "take_the_name",
    [
        lambda teacher: add_names(teacher, ["Bart"]),
        lambda teacher: classroom.rename(teacher, "Ron", "Bart"),
        lambda teacher: import_sources(teacher, [Source("", log=read_log(b"Bart, 5, 0, 0"))]),
    ],
)
def test_nobody_inherits_the_rounds_of_a_row_that_was_deleted_by_hand(log, teacher, take_the_name):
    play(teacher, WIN)
    log.write_bytes(b"Ron, 3, 2, 1\n")
    take_the_name(teacher)
    assert ("Bart" in totals(log), rounds_of(teacher)) == (True, [])


def test_a_change_that_cannot_be_made_changes_nothing(log, teacher, record, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.05)
    before = play(teacher, WIN).log.data
    with pytest.raises(NameRefused, match="Zoe is no longer"):
        classroom.remove(teacher, ["Bart", "Zoe"])
    with held_by_another_program(record, "BEGIN EXCLUSIVE"), pytest.raises(LogError, match="lock"):
        classroom.rename(teacher, "Bart", "Bo")
    assert (log.read_bytes(), owners(log), classroom.backups(teacher)) == (before, ["bart"], [])


def test_an_import_adds_up_and_records_each_round_once(log, teacher):
    log.write_bytes(b"Ron, 0, 0, 0\n")
    play(teacher, LOSS, name="Ron")
    rounds = [entry("RON"), entry("Zoe", LOSS, "2026-03-02")]
    assert import_rounds(teacher, rounds) == (1, 2)
    assert import_rounds(teacher, [*rounds, entry("Zoe")]) == (0, 1)
    assert (totals(log)["Ron"], totals(log)["Zoe"]) == ((1, 1, 0), (1, 1, 0))
    assert [each.challenge for each in players.rounds_of(teacher, "Zoe")] == ["2026-03-02", ""]
    assert owners(log) == ["ron", "ron", "zoe", "zoe"]


def test_an_import_does_not_bury_a_row_that_needs_mending(log, teacher):
    log.write_bytes(b"Ron,1,1,1\nBart,x,1,8\n")
    with pytest.raises(NameRefused, match="needs mending"):
        import_rounds(teacher, [entry("Bart")])


def test_challenge_scores_are_live_and_count_no_round_beyond_a_trys_end(log, repository, teacher):
    today = teacher.read().challenge
    assert today == date.today().isoformat()
    bluff(repository, "WWWW" * 2 + "LWWWW")
    play(repository, LOSS, challenge=today)
    bluff(repository, "LLL", name="Ron")
    play(repository, WIN, name="Ron")
    bluff(repository, "W", name="Ronald", challenge="2020-01-01")
    assert scores(teacher.read().challenge_scores) == {"Bart": (32, 3), "Ron": (0, 1)}
    assert totals(log)["Bart"] == (21, 3, 8)
    classroom.rename(teacher, "Bart", "Bo")
    classroom.remove(teacher, ["Ron"])
    assert scores(repository.read().challenge_scores) == {"Bo": (32, 3)}


def test_a_new_challenge_is_everybodys_and_outlasts_the_day(repository, teacher, calendar):
    bluff(repository, "W")
    classroom.new_challenge(teacher)
    first = repository.read()
    assert (first.challenge, first.challenge_scores) == ("2026-03-02 #1", {})
    classroom.new_challenge(teacher)
    assert repository.read().challenge == "2026-03-02 #2"
    assert repository.read().facts.challenge_seed not in ("", first.facts.challenge_seed)
    calendar.now = date(2026, 4, 20)
    assert repository.read().challenge == "2026-03-02 #2"
    classroom.new_challenge(teacher)
    assert repository.read().challenge == "2026-04-20 #1"


def test_ending_a_challenge_keeps_its_scores_and_its_number(repository, teacher, calendar):
    bluff(repository, "tt")
    classroom.new_challenge(teacher)
    bluff(repository, "WWWW")
    classroom.end_challenge(teacher)
    assert (repository.read().challenge, script_of(repository.read())) == ("2026-03-02", "tt")
    assert scores(players.challenge_results(teacher, "2026-03-02 #1").tries) == {"Bart": (12, 1)}
    classroom.new_challenge(teacher)
    now = repository.read()
    assert (now.challenge, now.challenge_scores) == ("2026-03-02 #2", {})


def test_a_new_term_ends_the_challenge_and_the_next_begins_empty(
    repository, teacher, open_repository, calendar
):
    classroom.new_challenge(teacher)
    before = bluff(repository, "WWWW")
    past_term = open_repository(classroom.new_term(teacher))
    assert repository.read().challenge == "2026-03-02"
    assert scores(players.challenge_results(past_term, before.challenge).tries) == {"Bart": (12, 1)}
    classroom.new_challenge(teacher)
    now = repository.read()
    assert (now.challenge, now.challenge_scores) == ("2026-03-02 #1", {})
    assert now.facts.challenge_seed != before.facts.challenge_seed


def puzzle_of(repository, name="Bart"):
    return sign_in.enter_challenge(name, False, repository).challenge.puzzle


def reset(teacher, *names):
    classroom.reset_tries(teacher, names, teacher.read().challenge)


@pytest.mark.parametrize("is_for_the_class", [True, False])
def test_each_reset_gives_a_new_try_with_a_new_shuffle(
    log, repository, teacher, calendar, is_for_the_class
):
    if is_for_the_class:
        classroom.new_challenge(teacher)
    bluff(repository, "WWWW", name="Ron")
    puzzles, ronalds = [puzzle_of(repository)], puzzle_of(repository, "Ronald")
    for script in ("WWWW" * 3, "t"):
        bluff(repository, script)
        reset(teacher, "Bart")
        assert scores(repository.read().challenge_scores) == {"Ron": (12, 1)}
        assert puzzle_of(repository) == puzzle_of(teacher) not in puzzles
        puzzles.append(puzzle_of(repository))
    assert scores(bluff(repository, "tLWWWW" * 3).challenge_scores)["Bart"] == (21, 3)
    assert (totals(log)["Bart"], puzzle_of(repository, "Ronald")) == ((33, 4, 12), ronalds)


def test_a_reset_leaves_other_challenges_alone(repository, teacher, calendar):
    bluff(repository, "WWWW")
    classroom.new_challenge(teacher)
    bluff(repository, "t")
    reset(teacher, "Bart")
    assert scores(players.challenge_results(teacher, "2026-03-02").tries) == {"Bart": (12, 1)}


def test_waiting_rounds_of_a_try_that_was_reset_count_in_the_totals_alone(log, repository, teacher):
    bluff(repository, "WW")
    add_throws(repository, "Bart", "WW")
    reset(teacher, "Bart")
    assert (repository.save().challenge_scores, totals(log)["Bart"]) == ({}, (13, 1, 8))
    assert script_of(bluff(repository, "tL")) == "tL"


def test_a_restore_undoes_a_reset_and_its_backup_says_whose(repository, teacher):
    bluff(repository, "W", name="Ron")
    before = bluff(repository, "tWWWW").tries
    reset(teacher, "bart", "Ron")
    bluff(repository, "L")
    ((backup, names),) = classroom.names_changed(teacher).items()
    assert (backup.cause, names) == (Cause.RESET_TRY, [("Bart", None), ("Ron", None)])
    undo(teacher)
    assert repository.read().tries == before


def test_importing_an_older_copy_brings_no_try_back_that_was_reset(log, teacher, tmp_path):
    bluff(teacher, "WWWW" * 3)
    copy = shutil.copytree(log.parent, tmp_path / "copy")
    reset(teacher, "Bart")
    import_sources(teacher, find_sources(teacher, [copy], quietly), ONLY_NEW_ROUNDS)
    assert teacher.read().challenge_scores == {}


CHANGES = [
    classroom.new_term,
    classroom.new_challenge,
    classroom.end_challenge,
    lambda window: add_names(window, ["Zoe"]),
    lambda window: import_rounds(window, [entry("Zoe")]),
    lambda window: classroom.rename(window, "Ron", "Ronny"),
    lambda window: classroom.reset_tries(window, ["Bart"], "2026-03-02"),
    lambda window: classroom.remove(window, ["Ronald"]),
    lambda window: classroom.remove_everywhere(window, ["Bart"]),
    lambda window: replace_reviewed(window, window.path.read_bytes(), b"Al, 1, 0, 0\n"),
]


@pytest.mark.parametrize("kind", ["log", "past term", "backup"])
def test_backups_and_past_terms_obey_the_lock_that_the_class_has_now(
    log, teacher, open_repository, kind
):
    archive, [backup] = classroom.new_term(teacher), classroom.backups(teacher)
    window = open_repository({"log": log, "past term": archive, "backup": backup.path}[kind])
    code = classroom.lock_class(teacher)
    before = {path: path.read_bytes() for path in log.parent.rglob("*.csv")}
    for change in (*CHANGES, classroom.lock_class, classroom.unlock_class):
        with pytest.raises(LogError, match="This class is locked"):
            change(window)
    with pytest.raises(LogError, match="This class is locked"):
        classroom.restore(window, backup)
    with pytest.raises(NameRefused, match="This class is locked"):
        players.add_player(window, "Zoe")
    assert {path: path.read_bytes() for path in log.parent.rglob("*.csv")} == before
    assert classroom.lock_of(window).code_among([code]) == code
    window.class_codes = [code]
    for change in CHANGES:
        change(window)
    classroom.unlock_class(window)
    assert classroom.lock_of(teacher) is classroom.lock_of(window) is None


def test_a_restore_neither_takes_the_lock_away_nor_brings_an_old_one_back(teacher, repository):
    classroom.rename(teacher, "Bart", "Bo")
    teacher.class_codes = [classroom.lock_class(teacher)]
    lock = classroom.lock_of(teacher)
    undo(teacher)
    assert (classroom.lock_of(repository), repository.read().is_class_locked) == (lock, True)
    classroom.unlock_class(teacher)
    undo(teacher)
    assert (classroom.lock_of(repository), repository.read().is_class_locked) == (None, False)


def test_a_locked_log_that_was_overwritten_is_restored_only_with_the_code(log, teacher, repository):
    before = play(teacher, WIN).log.data
    teacher.class_codes = [classroom.lock_class(teacher)]
    log.write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    assert classroom.lock_of(repository)
    with pytest.raises(LogError, match="This class is locked"):
        undo(repository)
    undo(teacher)
    assert (log.read_bytes(), repository.read().is_class_locked) == (before, True)


def test_the_past_terms_of_a_renamed_log_stay_locked(repository, open_repository, log):
    classroom.new_term(repository)
    classroom.lock_class(repository)
    open_repository(log.rename(log.with_name("5b.csv")))
    (term,) = log.parent.glob("*.term-*.csv")
    assert open_repository(term).read().is_class_locked
