"""Remove, also from backups and past terms: no file names the leaver, and nobody else loses."""

import shutil
from collections import Counter

import pytest

from rps_desktop import classroom
from rps_desktop.errors import NameRefused
from rps_desktop.storage import opening, players
from rps_desktop.storage.record.database import record_of
from tests.migration.stored import FIXTURES
from tests.pupils import add_names, contents, files_naming, write
from tests.storage.scenes import LOSS, WIN, bluff, play, recorded, rounds_of, totals

NAMES = ("Xanthippe", "Quirinus", "Wenceslas")
PICTURE = b"\x89PNG\r\n\x1a\n\0\0"


@pytest.fixture
def teacher(repository):
    """Of a class in which Xanthippe has played, in this term and the last."""
    add_names(repository, ["Xanthippe"])
    for _term in range(2):
        play(repository, WIN, LOSS, name="Ron")
        play(repository, *[WIN] * 60, name="Xanthippe")
        bluff(repository, "tWWWW", name="Xanthippe")
        if not list(repository.path.parent.glob("*.term-*")):
            classroom.new_term(repository)
    return repository


def all_logs(log):
    return sorted(log.parent.rglob("*.csv"))


def scores_in(log, but=()):
    """Everyone's totals and rounds."""
    rounds = [each for each in recorded(log) if each.name not in map(str.lower, but)]
    return {name: row for name, row in totals(log).items() if name not in but}, rounds


def assert_is_forgotten(teacher, name, names=NAMES):
    """Remove a pupil who has had `names`, look at every file, and restore every backup."""
    log = teacher.path
    assert files_naming(log.parent, *names)
    others = {each: scores_in(each, but=names) for each in all_logs(log)}
    assert classroom.remove_everywhere(teacher, [name]) == []
    assert files_naming(log.parent, *names) == []
    assert {each: scores_in(each) for each in others} == others
    for backup in reversed(classroom.backups(teacher)):
        if backup.path in others:
            classroom.restore(teacher, backup)
            assert scores_in(log) == others[backup.path]
    assert files_naming(log.parent, *names) == []


def test_a_leaver_is_in_no_file(teacher):
    assert_is_forgotten(teacher, "xanthippe")


def test_nor_is_an_earlier_name(teacher):
    classroom.rename(teacher, "Xanthippe", "Quirinus")
    classroom.rename(teacher, "Ronald", "Don")
    classroom.rename(teacher, "Quirinus", "Wenceslas")
    assert_is_forgotten(teacher, "Wenceslas")
    assert [("Ronald", "Don")] in classroom.names_changed(teacher).values()


@pytest.mark.parametrize(("old", "new"), [NAMES[:2], NAMES[1::-1]])
def test_nor_is_a_name_that_was_joined(teacher, old, new):
    add_names(teacher, ["Quirinus"])
    play(teacher, LOSS, name="Quirinus")
    classroom.rename(teacher, old, new, may_join=True)
    classroom.rename(teacher, new, "Wenceslas")
    assert_is_forgotten(teacher, "Wenceslas")


@pytest.mark.parametrize("way", ["by hand", "in the game"])
def test_someone_who_left_earlier_is_added_again_and_then_forgotten(teacher, log, way):
    classroom.rename(teacher, "Xanthippe", "Quirinus")
    if way == "by hand":
        log.write_bytes(log.read_bytes().partition(b"Quirinus")[0])
    else:
        classroom.remove(teacher, ["Quirinus"])
    add_names(teacher, ["Quirinus"])
    assert_is_forgotten(teacher, "Quirinus")


def test_a_past_term_may_have_backups_and_terms_of_its_own(teacher, log, open_repository):
    (term,) = log.parent.glob("*.term-*.csv")
    earlier = log.with_name("player_log.term-2025-07-18-120000.csv")
    record_of(term).rename(record_of(earlier))
    window = open_repository(term.rename(earlier))
    classroom.rename(window, "Xanthippe", "Quirinus")
    classroom.new_term(window)
    assert_is_forgotten(teacher, "Xanthippe")


def test_a_past_term_may_have_been_edited_by_hand(teacher, log):
    (term,) = log.parent.glob("*.term-*.csv")
    term.write_bytes(term.read_bytes().replace(b"Bart, 9", b"Bart, 8"))
    assert_is_forgotten(teacher, "Xanthippe")


def test_a_damaged_record_that_was_set_aside_goes_if_it_has_any_of_the_names(teacher, log):
    def set_a_copy_aside():
        data = record_of(log).read_bytes()
        aside = opening.set_aside(log, "damaged")
        record_of(log).write_bytes(data)
        return write(aside, b"broken" + data[6:])

    before_they_came = set_a_copy_aside()
    add_names(teacher, ["Quirinus"])
    set_a_copy_aside()
    classroom.rename(teacher, "Quirinus", "Wenceslas")
    assert_is_forgotten(teacher, "Wenceslas", NAMES[1:])
    assert list(log.parent.glob("*.damaged-*")) == [before_they_came]


def test_a_backup_with_a_damaged_record_holds_nothing_up(teacher, log):
    backup = classroom.backups(teacher)[0].path
    rows = totals(backup)
    write(record_of(backup), b"broken" + record_of(backup).read_bytes()[6:])
    assert classroom.remove_everywhere(teacher, ["Xanthippe"]) == []
    del rows["Xanthippe"]
    assert (files_naming(log.parent, *NAMES), totals(backup)) == ([], rows)


def test_the_record_of_a_backup_that_was_deleted_by_hand_goes_too(teacher):
    classroom.backups(teacher)[0].path.unlink()
    assert_is_forgotten(teacher, "Xanthippe")


def test_a_record_that_a_renamed_file_still_needs_is_reported_and_stays(teacher, log):
    (term,) = log.parent.glob("*.term-*.csv")
    autumn = term.rename(log.with_name("Autumn.csv"))
    earlier = write(
        log.with_name("player_log.csv.record.earlier-2026-01-05-090000.sqlite3"),
        record_of(log).read_bytes(),
    )
    before = scores_in(autumn)
    left = classroom.remove_everywhere(teacher, ["Xanthippe"])
    assert (set(left), earlier.exists()) == ({record_of(term), earlier}, True)
    assert (scores_in(autumn), len(before[1])) == (before, 67)


def test_a_backup_without_a_record_still_leaves_the_rounds_when_it_is_restored(teacher, log):
    classroom.rename(teacher, "Bart", "Bo")
    backup = classroom.backups(teacher)[0]
    record_of(backup.path).unlink()
    classroom.remove_everywhere(teacher, ["Xanthippe"])
    classroom.restore(teacher, backup)
    assert (files_naming(log.parent, *NAMES), rounds_of(teacher, "Ron")) == ([], [WIN, LOSS])


def test_the_backup_of_a_log_that_was_overwritten_loses_the_name_from_its_record(teacher, log):
    log.write_bytes(PICTURE)
    classroom.restore(teacher, classroom.backups(teacher)[0])
    picture = classroom.backups(teacher)[0].path
    assert classroom.remove_everywhere(teacher, ["Xanthippe"]) == []
    assert (files_naming(log.parent, *NAMES), picture.read_bytes()) == ([], PICTURE)


@pytest.mark.parametrize("data", [b"Ron, 1, 0, 0\nXanthippe, x, 0, 0\n", PICTURE + b"Xanthippe"])
def test_a_file_that_needs_mending_is_reported(teacher, log, data):
    backup = classroom.backups(teacher)[0].path
    record_of(write(backup, data)).unlink()
    assert classroom.remove_everywhere(teacher, ["Xanthippe"]) == [backup]
    assert files_naming(log.parent, *NAMES) == [backup.name]


def test_somebody_else_who_now_has_the_leavers_former_name_stays(teacher, log):
    classroom.rename(teacher, "Xanthippe", "Quirinus")
    players.add_player(teacher, "Xanthippe")
    play(teacher, LOSS, name="Xanthippe")
    classroom.rename(teacher, "Bart", "Bo")
    classroom.remove_everywhere(teacher, ["Quirinus"])
    rows = Counter(totals(each).get("Xanthippe") for each in all_logs(log))
    assert (rows.keys(), rounds_of(teacher, "Xanthippe")) == ({None, (0, 1, 0)}, [LOSS])
    assert rows[0, 1, 0] == 2
    assert files_naming(log.parent, "Quirinus") == []


def test_somebody_else_who_once_had_the_leavers_name_keeps_their_past(teacher, log):
    classroom.rename(teacher, "Xanthippe", "Xanthippe B")
    before = {each: scores_in(each) for each in all_logs(log)}
    players.add_player(teacher, "Xanthippe")
    play(teacher, LOSS, name="Xanthippe")
    classroom.remove_everywhere(teacher, ["Xanthippe"])
    assert {each: scores_in(each) for each in before} == before


def test_another_class_in_the_folder_is_left_alone(teacher, log, open_repository):
    other = write(log.with_name("player_log.7b.csv"), "Xanthippe, 1, 0, 0\n")
    classroom.new_term(open_repository(other))
    before = {path: data for path, data in contents(log.parent).items() if ".7b." in str(path)}
    classroom.remove_everywhere(teacher, ["Xanthippe"])
    assert before.items() <= contents(log.parent).items()


def test_a_name_that_is_no_longer_in_the_log_changes_no_copy(teacher, log):
    before = contents(log.parent)
    with pytest.raises(NameRefused, match="Zoe is no longer"):
        classroom.remove_everywhere(teacher, ["Xanthippe", "Zoe"])
    assert contents(log.parent) == before


@pytest.mark.parametrize(
    ("fixture", "names"),
    [
        ("format_1", ["Renée"]),
        ("format_2", ["Renée", "Rene"]),
        ("format_2_imported", ["Hugo"]),
        ("format_2_loose", ["Ada L", "Ada"]),
        ("format_3", ["Ada L", "Ada"]),
        ("format_3_challenge", ["Ada L", "Ada"]),
        ("format_4", ["Renée", "Rene"]),
    ],
)
def test_a_class_of_each_release_forgets_too(tmp_path, open_repository, fixture, names):
    # The rest belongs to pupils, or to one user.
    folder = shutil.copytree(
        FIXTURES / fixture,
        tmp_path / "school",
        ignore=lambda _folder, found: [name for name in found if "class." not in name],
    )
    teacher = open_repository(folder / "class.csv")
    teacher.class_codes = (FIXTURES / "format_4/data/class_codes.txt").read_text().split()
    add_names(teacher, [names[0], "Zoe"])
    assert_is_forgotten(teacher, names[0], names)
