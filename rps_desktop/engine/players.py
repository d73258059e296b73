"""Players, their names and their totals."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from rps_desktop.engine.rules import Outcome

MAX_NAME_LENGTH = 40

# Overrides, embeddings and isolates would turn the sentence around a name backwards.
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# Letters and symbols by their Unicode category, yet blank on the screen.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"


class Player(NamedTuple):
    """A name with its totals."""

    name: str
    wins: int = 0
    losses: int = 0
    ties: int = 0

    @property
    def games(self) -> int:
        """How many rounds have been played."""
        return self.wins + self.losses + self.ties

    def after(self, outcomes: Iterable[Outcome]) -> "Player":
        """This player with more rounds counted."""
        played = list(outcomes)
        return Player(
            self.name,
            self.wins + played.count(Outcome.WIN),
            self.losses + played.count(Outcome.LOSS),
            self.ties + played.count(Outcome.TIE),
        )


class BadName(ValueError):
    """A text that cannot be a name. The message is meant for the player."""


def single_spaced(text: str) -> str:
    """`text` trimmed, with one space for each run of white space."""
    return " ".join(text.split())


def clean_name(text: str, max_length: int | None = MAX_NAME_LENGTH) -> str:
    """The name in `text`, trimmed and with single spaces. Raises `BadName`."""
    name = single_spaced(text)
    if not name:
        raise BadName("Please type a name.")
    if not (name.isascii() and name.isprintable()):
        if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_CONTROLS for c in name):
            raise BadName("A name cannot hold control characters.")
        name = single_spaced(name.replace("\ufeff", ""))
        if not any(unicodedata.category(c)[0] not in "CMZ" and c not in _FILLERS for c in name):
            raise BadName("A name needs at least one visible character.")
    if max_length and len(unicodedata.normalize("NFC", name)) > max_length:
        raise BadName(f"A name can have at most {max_length} characters.")
    return name


def name_key(name: str) -> str:
    """What two spellings of one name share: no case, Unicode form or invisible marks."""
    if name.isascii():
        return name.lower()
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    if not folded.isprintable():
        folded = "".join(c for c in folded if unicodedata.category(c) != "Cf")
    return single_spaced(folded)


def alphabetical(name: str) -> str:
    """The form by which names are sorted and searched: Émile stands among the E's."""
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", name_key(name))
    return "".join(c for c in letters if not unicodedata.combining(c))
