"""Mind Reader's sentences are checked from their words alone against the rounds played."""

import re
from random import Random

import pytest

from rps_desktop.engine import CLASSIC, LIZARD_SPOCK, Move, create_opponent
from rps_desktop.engine.opponents.mind_reader import wording
from rps_desktop.engine.opponents.mind_reader.history import DEEPEST, History
from rps_desktop.engine.opponents.mind_reader.lineup import line_up
from rps_desktop.engine.opponents.mind_reader.predictors.second_guess import SecondGuess
from rps_desktop.engine.opponents.mind_reader.predictors.tally import KEPT_ROUNDS
from rps_desktop.engine.rules import Outcome

pytestmark = pytest.mark.parametrize("rules", [CLASSIC, LIZARD_SPOCK], ids=lambda r: r.key)

SENTENCE = re.compile(
    r"(?:(?P<setting>After .+|Here) )?(?P<side>[Yy]ou|I) had (?P<deed>.+?) (?:only )?(?P<times>\d+)"
    r" (?:times? out of (?P<total>\d+)|of the last (?P<latest>\d+) times?)"
    r"(?:, (?:but|so) I expected (?P<expected>\w+))?\."
)
WIN, TIE, LOSS = Outcome.WIN, Outcome.TIE, Outcome.LOSS
OUTCOMES = {"After a win": WIN, "After a tie": TIE, "After a loss": LOSS}
SWITCHES = {
    "After repeating a move": TIE,
    "After picking a stronger move": WIN,
    "After picking a weaker move": LOSS,
}
# The move that a deed is measured from, and how it fares against that.
DEEDS = {
    "repeated your move": ("own", TIE),
    "repeated my move": ("own", TIE),
    "switched to a stronger move": ("own", WIN),
    "switched to a weaker move": ("own", LOSS),
    "copied my last move": ("mine", TIE),
    "played what beats my last move": ("mine", WIN),
    "played what loses to my last move": ("mine", LOSS),
    "matched my likeliest move": ("likeliest", TIE),
    "countered my likeliest move": ("likeliest", WIN),
    "walked into my likeliest move": ("likeliest", LOSS),
}


class Transcript:
    """A game as an onlooker would write it down."""

    def __init__(self, rules):
        self.rules, self.yours, self.mine = rules, [], []

    def held_before(self, setting, number):
        """Whether the setting stood just before round `number`."""
        yours, mine = (side[max(0, number - 3) : number] for side in (self.yours, self.mine))
        if setting is None:
            return True
        if setting in OUTCOMES:
            return yours and self.rules.outcome(yours[-1], mine[-1]) is OUTCOMES[setting]
        if setting in SWITCHES:
            return len(yours) > 1 and self.rules.outcome(yours[-1], yours[-2]) is SWITCHES[setting]
        if found := re.fullmatch(r"After your (\w+) met my (\w+)", setting):
            return yours[-1:] + mine[-1:] == [Move(name) for name in found.groups()]
        if found := re.fullmatch(r"After the same (\d) rounds", setting):
            back = -int(found[1])
            return (yours[back:], mine[back:]) == (self.yours[back:], self.mine[back:])
        _, owner, names = setting.split()
        run = [Move(name) for name in names.split("-")]
        return (yours if owner == "your" else mine)[-len(run) :] == run

    def agrees(self, said, setting, likeliest):
        side = self.mine if said["side"] == "I" else self.yours
        if said["deed"] in DEEDS:
            anchor, outcome = DEEDS[said["deed"]]
            anchors = {"own": [None, *side], "mine": [None, *self.mine], "likeliest": likeliest}
            done = [
                other and self.rules.outcome(move, other) is outcome
                for move, other in zip(side, anchors[anchor], strict=False)
            ]
        else:
            done = [said["deed"] == f"played {move.value}" for move in side]
        cases = [
            did for n, did in enumerate(done) if did is not None and self.held_before(setting, n)
        ]
        total = int(said["total"] or said["latest"])
        if said["latest"]:
            cases = cases[-total:]
        stands_now = self.held_before(setting, len(side))
        return stands_now and (sum(cases), len(cases)) == (int(said["times"]), total)

    def settings_now(self):
        """Everything that "Here" could stand for."""
        runs = [
            f"After {owner} {'-'.join(move.value for move in side[-depth:])}"
            for owner, side in (("your", self.yours), ("my", self.mine))
            for depth in (1, 2, 3)
        ]
        return [*OUTCOMES, *SWITCHES, *runs, *(f"After the same {n} rounds" for n in (1, 2, 3))]


def check_a_game(rules, seed, rounds, first_checked=0):
    """Play with a changing, noisy pattern, check each sentence, and return those with counts."""
    opponent, luck = create_opponent("mind-reader", rules, Random(seed)), Random(-seed)
    circle, game, checked = opponent._history.circle, Transcript(rules), []
    # What it took to be its own likeliest move is the one fact that an onlooker cannot see.
    likeliest = {p: [] for p in opponent._predictors if isinstance(p, SecondGuess)}
    for number in range(rounds):
        move, sentence = opponent.choose(), opponent.explain()
        assert len(sentence) <= 95
        if not (said := SENTENCE.fullmatch(sentence)):
            by_prior = [wording.LIKE_OTHER_PEOPLE.format(each.value) for each in circle]
            assert sentence in (wording.NOTHING_YET, wording.LOSING, *by_prior)
        elif number >= first_checked:
            settings = game.settings_now() if said["setting"] == "Here" else [said["setting"]]
            assert any(
                game.agrees(said, setting, guesses)
                for setting in settings
                for guesses in likeliest.values()
            ), sentence
            if said["expected"]:
                assert rules.outcome(move, Move(said["expected"])) is WIN, sentence
            checked.append(said)
        for predictor, guesses in likeliest.items():
            guesses.append(None if predictor.guess is None else circle[predictor.guess])
        if number % 40 == 0:
            source, back, steps = (
                luck.choice([game.yours, game.mine]),
                *luck.choices((1, 2, 3), k=2),
            )
        players_move = luck.choice(circle)
        if len(source) >= back and luck.random() < 0.6:
            players_move = circle[circle.index(source[-back]) - steps]
        opponent.observe(move, players_move)
        game.yours.append(players_move)
        game.mine.append(move)
    return checked


def test_the_counts_in_every_sentence_agree_with_the_rounds_played(rules):
    checked = [said for seed in range(1, 9) for said in check_a_game(rules, seed, 120)]
    assert len(checked) > 800
    assert len({said["deed"] for said in checked}) >= 10


def test_the_counts_stay_true_once_early_rounds_are_forgotten(rules):
    assert check_a_game(rules, 1, KEPT_ROUNDS + 100, first_checked=KEPT_ROUNDS - 10)


def test_a_constant_player_is_told_of_a_habit_without_exceptions(rules):
    opponent = create_opponent("mind-reader", rules, Random(1))
    for _ in range(15):
        opponent.observe(opponent.choose(), Move.SCISSORS)
    assert rules.outcome(opponent.choose(), Move.SCISSORS) is WIN
    said = SENTENCE.fullmatch(opponent.explain())
    assert said["deed"] in ("played Scissors", "repeated your move")
    assert said["times"] == (said["total"] or said["latest"])


def test_the_longest_names_and_counts_fit_on_the_line(rules):
    history = History(rules)
    longest = history.circle.index(Move.SCISSORS)
    for _ in range(DEEPEST + 1):
        history.add(longest, longest)
    for predictor in line_up(history.size).values():
        for move in range(history.size):
            counts = predictor.evidence(history)
            times = [0] * history.size
            times[move] = predictor._memory.span
            counts = counts._replace(times=times, only_latest=True)
            reason = wording.put_in_words(counts, history, (longest + 1) % history.size, longest)
            assert len(reason.sentence) <= 95
