"""What the opponents say."""

from rps_desktop.engine.circle import circle_of
from rps_desktop.engine.game import Guess
from rps_desktop.engine.opponents import Habit, Reading
from rps_desktop.engine.rounds import Round
from rps_desktop.engine.rules import Move, Outcome, RuleSet
from rps_desktop.language import N_, _, ngettext
from rps_desktop.sentences import tells
from rps_desktop.sentences.moves import listed_moves, move_as_object
from rps_desktop.sentences.rounds import Verdict

_RUNS = {
    5: N_("That was your fifth {move} in a row."),
    6: N_("That was your sixth {move} in a row."),
    7: N_("That was your seventh {move} in a row."),
    8: N_("That was your eighth {move} in a row."),
    9: N_("That was your ninth {move} in a row."),
    10: N_("That was your tenth {move} in a row."),
}
# Translators: {cycle} is a list such as "Rock, Paper, Scissors".
_ROUND_AND_ROUND = N_("I go {cycle}, round and round.")
HABITS = {
    Habit.REPEAT: N_("I repeat my last move."),
    Habit.COPY: N_("I copy your last move."),
    Habit.FORWARD: _ROUND_AND_ROUND,
    Habit.BACKWARD: _ROUND_AND_ROUND,
    Habit.BEAT_PLAYER: N_("I play what beats your last move."),
    Habit.LOSE_TO_PLAYER: N_("I play what loses to your last move."),
    Habit.REPEAT_OLDER: N_("I repeat my move from two rounds ago."),
    Habit.COPY_OLDER: N_("I copy your move from two rounds ago."),
    Habit.KEEP_WINNER_ELSE_FORWARD: N_("If I win, I keep my move. If not, I play what beats it."),
    Habit.KEEP_WINNER_ELSE_BACKWARD: N_(
        "If I win, I keep my move. If not, I play what loses to it."
    ),
    Habit.KEEP_LOSER_ELSE_FORWARD: N_("If I lose, I keep my move. If not, I play what beats it."),
    Habit.COPY_AFTER_LOSS: N_("If I lose, I copy your move. If not, I keep mine."),
}


def explanation(reading: Reading, played: Round) -> str:
    """What Mind Reader expected in this round, and why. It admits being beaten."""
    if reading.broken:
        # Translators: {pattern} is such as "You used to avoid Rock".
        return _(
            "You broke your tell! {pattern}.", pattern=tells.capitalised_clause(reading.broken)
        )
    reason = _reason(reading, played.own)
    if played.outcome is Outcome.WIN:
        # Translators: Mind Reader lost the round. {reason} is one or two whole sentences.
        return _("You got me! {reason}", reason=reason)
    return reason


def habit(habit: Habit, rules: RuleSet) -> str:
    """A habit in Creature of Habit's own words."""
    first, *others = circle_of(rules)
    if habit is Habit.BACKWARD:
        others.reverse()
    return _(HABITS[habit], cycle=listed_moves([first, *others]))


def guess_verdict(guess: Guess, rules: RuleSet) -> Verdict:
    """How Guess the Habit went, with the habit below."""
    if guess.guessed is None:
        headline = _("Here is my secret.")
    else:
        headline = _("You got it!") if guess.guessed is guess.habit else _("Not this time!")
    return Verdict("", headline, habit(guess.habit, rules))


def _reason(reading: Reading, thrown: Move) -> str:
    if reading.expected is None:
        if reading.outguessed:
            return _("You kept outguessing me, so I played at random.")
        return _("I had nothing to go on, so I played at random.")
    expected, tell = move_as_object(reading.expected), reading.tell
    if thrown is reading.expected and reading.run + 1 in _RUNS:
        why = _(_RUNS[reading.run + 1], move=expected)
    elif reading.run:
        why = ngettext(
            "You had played it {count} time in a row.",
            "You had played it {count} times in a row.",
            reading.run,
        )
    elif tell is None:
        why = _("Just a hunch.")
    elif reading.ruled_out:
        why = ngettext(
            "{pattern} ({count} time in {total}), so I ruled out {move}.",
            "{pattern} ({count} times in {total}), so I ruled out {move}.",
            tell.cases.times,
            pattern=tells.capitalised_clause(tell),
            total=tell.cases.total,
            move=move_as_object(reading.ruled_out),
        )
    else:
        # Translators: {pattern} is one of the sentences that begin with a small letter, such as
        # "after a win you usually play the same move again".
        return ngettext(
            "I expected {move}: {pattern} ({count} time in {total}).",
            "I expected {move}: {pattern} ({count} times in {total}).",
            tell.cases.times,
            move=expected,
            pattern=tells.clause(tell),
            total=tell.cases.total,
        )
    # Translators: {reason} is a whole sentence, such as "Just a hunch."
    return _("I expected {move}. {reason}", move=expected, reason=why)
