"""Determiners and pronouns by gender and number. The tables are model-written."""

from kdmt.languages.fr.lexicon.elision import elides
from kdmt.languages.fr.lexicon.paradigms import CELLS, NONE, Cells

Row = tuple[str, ...]  # a word in each of CELLS; "-" where it has no form


def _rows(text: str) -> list[Row]:
    return [tuple(row.split()) for row in text.split(",")]


DEFINITE, INDEFINITE, ALL = _rows("le la les les, un une des des, tout toute tous toutes")
OF_THE, TO_THE = ("du", "de la", "des", "des"), ("au", "à la", "aux", "aux")
_DETERMINERS = [DEFINITE, OF_THE, TO_THE, INDEFINITE, ALL]
_DETERMINERS += _rows(
    """ce cette ces ces, mon ma mes mes, ton ta tes tes, son sa ses ses, notre notre nos nos,
    votre votre vos vos, leur leur leurs leurs, quel quelle quels quelles, aucun aucune - -,
    chaque chaque - -, - - plusieurs plusieurs, quelque quelque quelques quelques,
    - - certains certaines, ledit ladite lesdits lesdites"""
)
_BEFORE_VOWEL = {"le": "l'", "la": "l'", "du": "de l'", "de la": "de l'", "au": "à l'"}
_BEFORE_VOWEL |= {"à la": "à l'", "ce": "cet", "ma": "mon", "ta": "ton", "sa": "son"}
# Read backwards, so that a word of several rows belongs to the first.
DETERMINERS = {word: row for row in _DETERMINERS[::-1] for word in row if word != "-"}
DETERMINERS |= {"l'": DEFINITE, "cet": DETERMINERS["ce"]}
WITH_PREPOSITION = frozenset(("du", "des", "au", "aux"))

_PRONOUNS = [DEFINITE, ALL]
_PRONOUNS += _rows(
    """il elle ils elles, -il -elle -ils -elles, -t-il -t-elle -ils -elles, -le -la -les -les,
    lequel laquelle lesquels lesquelles, celui celle ceux celles, un une - -, chacun chacune - -,
    celui-ci celle-ci ceux-ci celles-ci, celui-là celle-là ceux-là celles-là, aucun aucune - -,
    lui-même elle-même eux-mêmes elles-mêmes, - - certains certaines, - - eux elles"""
)
_PRONOUNS += [("auquel", "à laquelle", "auxquels", "auxquelles")]
_PRONOUNS += [("duquel", "de laquelle", "desquels", "desquelles")]
PRONOUNS = {word: row for row in _PRONOUNS[::-1] for word in row if word != "-"}


def determiner(row: Row, cell: str, following: str) -> str | None:
    word = row[CELLS.index(cell)]
    if word == "-":
        return None
    return _BEFORE_VOWEL.get(word, word) if elides(following) else word


def determiner_cells(word: str, following: str) -> Cells:
    """What a determiner can agree with, even if it wants eliding."""
    row = DETERMINERS[word]
    return Cells(
        cell
        for cell, plain in zip(CELLS, row, strict=True)
        if word == plain
        or (word == _BEFORE_VOWEL.get(plain) and (word not in row or elides(following)))
    )


def pronoun_cells(word: str) -> Cells:
    if word not in PRONOUNS:
        return NONE
    return Cells(cell for cell, form in zip(CELLS, PRONOUNS[word], strict=True) if form == word)
