"""What the Bluffer says: its rules, their kinds, and the rounds on the board."""

from rps_desktop.engine.bluffer.rules import Form, Kind, Part, Rule, Scene, Sign, Way, way_of
from rps_desktop.engine.rules import Move
from rps_desktop.language import N_, _, joined, pgettext
from rps_desktop.sentences.moves import move_as_object, move_name
from rps_desktop.sentences.players import captioned

SIGNS = {
    # Translators: the four signs that the Bluffer's face can show. Short nouns, for buttons.
    Sign.WINK: N_("Wink"),
    Sign.SWEAT: N_("Sweat"),
    Sign.GRIN: N_("Grin"),
    Sign.HAT: N_("Hat"),
}
# Translators: a noun. The move that the Bluffer announces, which may be a lie.
CALL = N_("Call")
# Translators: what the Bluffer really played.
MOVE = N_("My move")
# Translators: whether the Bluffer plays its call, what beats that, or what loses to that.
WAY = N_("Way")
KINDS = {
    # Translators: the five kinds of secret rule. Keep them short.
    Kind.ONE_SIGN: N_("One sign"),
    Kind.TWO_SIGNS: N_("Two signs"),
    Kind.THREE_WAYS: N_("Three ways"),
    Kind.HOW_MANY: N_("How many signs"),
    Kind.SIGN_AND_CALL: N_("A sign and the call"),
}
# Translators: a rule of which the player is not told what kind it is.
UNTOLD = N_("A secret kind")
ABOUT_KINDS = {
    Kind.ONE_SIGN: N_("One sign decides between two ways. Nothing else matters."),
    Kind.TWO_SIGNS: N_(
        "Two signs matter. Do I show both? Either? Exactly one? Or one without the other?"
    ),
    Kind.THREE_WAYS: N_(
        "One sign always gives one way. Without it, a second sign decides between the other two."
    ),
    Kind.HOW_MANY: N_(
        "Only their number matters. Two or more? Three or more? Exactly one? Exactly two?"
        " Or even: 0, 2 or 4?"
    ),
    Kind.SIGN_AND_CALL: N_(
        "One sign and one call matter. Is there either of them? Or the sign without that call?"
    ),
}
WINS_AGAINST = {
    # Translators: under a move, what it wins against. Keep it short. The Bluffer is speaking.
    Way.TRUTH: N_("Against the truth"),
    Way.BEATS: N_("Against what beats my call"),
    Way.LOSES: N_("Against what loses to my call"),
}

WAYS = {
    # Translators: this and the next two fill {then} and {way} in a rule's sentences.
    Way.TRUTH: N_("I tell the truth"),
    Way.BEATS: N_("I play what beats my call"),
    Way.LOSES: N_("I play what loses to my call"),
}
_CONDITIONS: dict[Sign | Form, str] = {
    # Translators: this and the texts like it fill {first} and {second} in a rule's sentences.
    Sign.WINK: N_("I wink"),
    Sign.SWEAT: N_("I sweat"),
    Sign.GRIN: N_("I grin"),
    Sign.HAT: N_("I wear my hat"),
    Form.AT_LEAST_TWO: N_("I show at least two signs"),
    Form.AT_LEAST_THREE: N_("I show at least three signs"),
    Form.EXACTLY_ONE: N_("I show exactly one sign"),
    Form.EXACTLY_TWO: N_("I show exactly two signs"),
    Form.EVEN: N_("I show no sign, two or four"),
}
# Translators: such as "When I wink, I play what beats my call."
_WHEN = N_("When {first}, {then}.")
_WHEN_TWO = {
    Form.BOTH: N_("When {first} and {second}, {then}."),
    Form.EITHER: N_("When {first} or {second}, or both, {then}."),
    Form.JUST_ONE: N_("When {first} or {second}, but not both, {then}."),
    Form.UNLESS: N_("When {first}, unless {second}, {then}."),
}


def rule(secret: Rule) -> str:
    """When I wink, I play what beats my call. Otherwise I tell the truth."""
    conditions = [_condition(part) for part in secret.parts or [secret.form]]
    first, second = conditions[0], conditions[-1]
    then, *middle, otherwise = (_(WAYS[way]) for way in secret.ways)
    return joined(
        _(_WHEN_TWO.get(secret.form, _WHEN), first=first, second=second, then=then),
        *(_("If not, and {second}, {way}.", second=second, way=way) for way in middle),
        _("Otherwise {way}.", way=otherwise),
    )


def call(scene: Scene) -> str:
    """I'm going to play Rock!"""
    return _("I'm going to play {move}!", move=move_as_object(scene.call))


def scene_lines(scene: Scene, move: Move | None = None) -> list[str]:
    """A scene in words for a screen reader, and the Bluffer's `move` if it has been played."""
    signs = pgettext("between moves", ", ").join(_(SIGNS[sign]) for sign in scene.signs)
    lines = [signs or _("No sign"), captioned(_(CALL), move_name(scene.call))]
    if move:
        lines += [captioned(_(MOVE), move_name(move)), _(WAYS[way_of(scene.call, move)])]
    return lines


def _condition(part: Part | Form) -> str:
    if isinstance(part, Move):
        # Translators: like "I wink". To call a move is to announce it.
        return _("I call {move}", move=move_as_object(part))
    return _(_CONDITIONS[part])
