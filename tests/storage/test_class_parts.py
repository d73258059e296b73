"""Working out the class's picture holds up nobody's save."""

from rps_desktop.engine.together import part_of
from rps_desktop.storage import class_parts
from tests.storage.scenes import WIN, held_by_another_program, play


def test_the_record_is_free_while_a_players_part_is_worked_out(repository, record, monkeypatch):
    def while_another_writes(rounds):
        with held_by_another_program(record, "PRAGMA busy_timeout = 0; BEGIN EXCLUSIVE"):
            return part_of(rounds)

    play(repository, WIN, WIN)
    monkeypatch.setattr(class_parts, "part_of", while_another_writes)
    together, lacking = class_parts.ClassParts().catch_up(repository)
    assert (together.moves.total(), lacking) == (2, 0)
