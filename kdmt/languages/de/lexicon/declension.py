"""Case, gender and number, and the small words that show them."""

from dataclasses import dataclass
from typing import NamedTuple

CASES = ("nom", "acc", "dat", "gen")
PLURAL = "p"
ENDINGS = ("en", "em", "er", "es", "e")


class Cell(NamedTuple):
    """A place in a declension table. The plural has no genders, so it counts as a fourth."""

    case: str
    gender: str  # "m", "f", "n" or PLURAL


def _table(text: str) -> dict[Cell, str]:
    return dict(zip(CELLS, text.replace("|", " ").split(), strict=True))


CELLS = tuple(Cell(case, gender) for gender in "mfnp" for case in CASES)
ARTICLE = _table("der den dem des | die die der der | das das dem des | die die den der")
RELATIVE = _table(
    "der den dem dessen | die die der deren | das das dem dessen | die die denen deren"
)
PERSONAL = _table("er ihn ihm seiner | sie sie ihr ihrer | es es ihm seiner | sie sie ihnen ihrer")
WEAK = _table("e en en en | e e en en | e e en en | en en en en")
STRONG = _table("er en em en | e e er er | es es em en | e e en er")
PRONOMINAL = _table("er en em es | e e er er | es es em es | e e en er")
_ENDINGLESS = (Cell("nom", "m"), Cell("nom", "n"), Cell("acc", "n"))


def _governing(cases: str, words: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(words.split(), tuple(cases.split()))


PREPOSITIONS = (
    _governing("dat", "aus außer bei entgegen gegenüber gemäß mit nach samt seit von zu")
    | _governing("acc", "bis durch für gegen ohne um")
    | _governing("dat acc", "ab an auf hinter in je neben per pro unter via vor zwischen")
    | _governing("acc dat", "über")
    | _governing(
        "gen dat",
        """abzüglich angesichts anhand anstatt anstelle aufgrund außerhalb bezüglich dank
        einschließlich hinsichtlich infolge inklusive innerhalb laut mithilfe mittels oberhalb statt
        trotz unterhalb während wegen zuzüglich anlässlich inmitten jenseits mangels seitens
        ungeachtet zugunsten zwecks""",
    )
)
CONTRACTIONS = {
    "am": ("an", "dem"),
    "ans": ("an", "das"),
    "aufs": ("auf", "das"),
    "beim": ("bei", "dem"),
    "durchs": ("durch", "das"),
    "fürs": ("für", "das"),
    "im": ("in", "dem"),
    "ins": ("in", "das"),
    "vom": ("von", "dem"),
    "zum": ("zu", "dem"),
    "zur": ("zu", "der"),
}
# Only those with the dative are the rule in writing.
CONTRACTED = {pair: word for word, pair in CONTRACTIONS.items() if pair[1] != "das"}


@dataclass(frozen=True, slots=True, eq=False)
class Determiner:
    lemma: str
    forms: dict[Cell, str]

    def adjective_ending(self, cell: Cell) -> str:
        """An adjective shows the case only where the determiner does not."""
        silent = self.forms[cell] in (self.lemma, "") and self.lemma in _LIKE_EIN
        return STRONG[cell] if silent else WEAK[cell]


_LIKE_EIN = "ein kein irgendein mein dein sein ihr unser euer".split()


def _determiners() -> list[Determiner]:
    found = [Determiner("der", ARTICLE)]
    for stem in ("selb", "jenig"):
        found.append(Determiner(f"der{stem}e", {c: ARTICLE[c] + stem + WEAK[c] for c in CELLS}))
    for stem in "dies jen jed welch all".split():
        found.append(Determiner(stem, {cell: stem + PRONOMINAL[cell] for cell in CELLS}))
    for lemma in _LIKE_EIN:
        stem = "eur" if lemma == "euer" else lemma
        forms = {c: lemma if c in _ENDINGLESS else stem + PRONOMINAL[c] for c in CELLS}
        found.append(Determiner(lemma, forms))
    by_lemma = {determiner.lemma: determiner.forms for determiner in found}
    for case in CASES:
        cell = Cell(case, PLURAL)
        by_lemma["ein"][cell], by_lemma["jed"][cell] = "", by_lemma["all"][cell]
    return found


# "alle" is also the plural of "jeder", and the later entry wins.
DETERMINERS = {form: entry for entry in _determiners() for form in entry.forms.values() if form}
# The forms that differ only in what they agree with have one lemma: ihn and es, seine and ihre.
SMALL_LEMMAS = (
    dict.fromkeys(PERSONAL.values(), "er")
    | {form: "sein" if entry.lemma == "ihr" else entry.lemma for form, entry in DETERMINERS.items()}
    | dict.fromkeys(RELATIVE.values(), "der")
)
PRONOUN_CASES = (
    _governing("nom", "ich du er wir man wer")
    | _governing("nom acc", "sie es dies etwas nichts was")
    | _governing("acc", "mich dich ihn")
    | _governing("dat", "mir dir ihm ihnen")
    | _governing("nom dat", "ihr")
    | _governing("acc dat", "uns euch")
)
NUMERALS = frozenset(
    """zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn
    siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig
    hundert tausend""".split()
)
PRONOUNS = frozenset(
    """ich du er sie es wir man mich dich sich uns euch mir dir ihm ihn ihnen dies dessen deren
    denen wer was etwas nichts""".split()
)
COORDINATORS = frozenset("und oder aber sondern sowie bzw. beziehungsweise denn".split())
SUBORDINATORS = frozenset(
    """als anstatt bevor bis da damit dass daß ehe falls indem inwieweit je nachdem ob obgleich
    obwohl ohne seit seitdem sobald sodass sofern solange soweit statt um während wann warum was
    weil wenn wer weshalb wie wieviel wo wobei wodurch wofür woher wohin womit woran worauf woraus
    worin wovon wozu""".split()
)
FUNCTION_WORDS = frozenset().union(
    DETERMINERS, PREPOSITIONS, CONTRACTIONS, NUMERALS, PRONOUNS, COORDINATORS, SUBORDINATORS
) | {"nicht", "bitte"}


def introduction(preposition: str, article: str) -> str:
    """The two as they are written together. Either may be empty."""
    return CONTRACTED.get((preposition, article), f"{preposition} {article}".strip())


def pronominal_adverbs(preposition: str) -> tuple[str, ...]:
    """`darauf`, `worauf` and `hierauf`."""
    link = "r" * (preposition[0] in "aiuü")
    return f"da{link}{preposition}", f"wo{link}{preposition}", f"hier{preposition}"
