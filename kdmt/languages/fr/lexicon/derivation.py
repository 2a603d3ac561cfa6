"""Words that the lexicon lacks, by their prefix or suffix. The tables are model-written."""

import re
from dataclasses import replace

from kdmt.languages.fr.lexicon import index
from kdmt.languages.fr.lexicon.paradigms import Entry
from kdmt.languages.lexicon import word_list

_WORD_LIST = word_list("fr")

_PREFIX = re.compile(
    "(?:anti|arrière|auto|avant|bio|cardio|co|contre|demi|électro|extra|gastro|hyper|hypo|immuno|inter"
    "|intra|micro|mini|multi|neuro|non|photo|post|pré|pseudo|radio|semi|sous|sur|télé|thermo|ultra"
    ")-?(?=.{4})"
)
_MASCULINE, _FEMININE = "n3", "n17"  # the lexicon's tables for a plural in -s
_FIRST_CONJUGATION = "v36"
# Only suffixes that leave no doubt about the gender.
_NOUNS = (
    (
        re.compile(
            "(?:[stx]ion|ité|[ae]nce|[^u]ie|ette|ure|[^sz]ine|ase|yse|[^lfh]ite|[drsz]one|[^clnt]ose)$"
        ),
        _FEMININE,
    ),
    (
        re.compile(
            "(?:...age|isme|[^m]ment|teur|scope|mètre|gramme|phone|ome|oir|um|ol|azole|vir|mab|nib)$"
        ),
        _MASCULINE,
    ),
)
_MASCULINE_SUBSTANCES = re.compile(
    "(?:(?:chlor|fluor|brom|iod|sulf|cyan|hydr|carb)ure|platine|plase|(?:chlor|nitr)ite|(?:dext|saccha)rose)$"
)
# The ending of any form, that of the headword, and the table.
_ADJECTIVES = (
    (re.compile("(?:(?<=ique)|(?<=[ai]ble)|(?<=aire)|(?<=oire)|(?<=gène))s?$"), "", "n25"),
    (re.compile("(?:al|ales?|aux)$"), "al", "n47"),
    (re.compile("(?:ifs?|ives?)$"), "if", "n46"),
    (re.compile("(?:eux|euses?)$"), "eux", "n54"),
    (re.compile("(?:els?|elles?)$"), "el", "n48"),
    (re.compile("(?:iens?|iennes?)$"), "ien", "n49"),
    (re.compile("ée?s?$"), "é", "n28"),
    (re.compile("(?<=ant)e?s?$"), "", "n28"),
)
# Most short verbs belong here too.
_OTHER_SENSE_WITH_RE = frozenset(
    """chercher commander connaître conduire marquer présenter produire chauffer constituer
    trancher""".split()
)
_NOMINALISATIONS = (
    ("er", "age ement ation ure"),
    ("ger", "geage"),
    ("cer", "çage"),
    ("yer", "iement i"),
    ("ifier", "ification"),
    ("quer", "cation cage"),
    ("ionner", "ion"),
    ("cter", "ction xion"),
    ("pter", "ption"),
    ("uter", "ution"),
    ("uer", "ution"),
    ("iter", "ition"),
    ("biber", "bition"),
    ("user", "usion"),
    ("viser", "vision"),
    ("poser", "position"),
    ("esser", "ession"),
    ("primer", "pression"),
    ("érer", "ertion estion"),
    ("riger", "rection"),
    ("téger", "tection"),
    ("rêter", "rêt"),
    ("outer", "out"),
    ("eler", "el ellement"),
    ("ir", "issement issage ition"),
    ("vertir", "version"),
    ("vrir", "verture"),
    ("mer", "meture"),
    ("tenir", "tien tention"),
    ("venir", "vention"),
    ("cevoir", "ception"),
    ("uire", "uction"),
    ("crire", "cription criture"),
    ("lire", "lecture"),
    ("prendre", "prise"),
    ("traire", "traction"),
    ("smettre", "smission"),
    ("éteindre", "extinction"),
    ("rompre", "ruption"),
    ("soudre", "solution"),
)


def entries(word: str, *, is_name: bool) -> list[Entry]:
    """Headwords of which an unlisted word may be a form."""
    if _is_adverb(word):
        return [Entry(word, "adverb", "av")]
    lemma = _WORD_LIST.lemma(word)
    if word.endswith("ez") and not lemma:  # a model's own coinage
        return [Entry(word[:-1] + "r", "verb", _FIRST_CONJUGATION)]
    if is_name and not lemma:
        return []  # its letters say nothing about a name
    prefix = _PREFIX.match(word) or re.match(".+o-", word)
    if prefix and not _PREFIX.match(word) and index.entries(prefix[0][:-1]):
        prefix = None  # "gastro-" is a prefix, but "stylo-" is a noun
    if prefix and (bases := index.entries(word[prefix.end() :])):
        return [replace(base, lemma=prefix[0] + base.lemma, aspirated=False) for base in bases]
    if "-" in word:
        return []
    if lemma and _is_verb(lemma) and not word.endswith(("ante", "antes", "ants")):
        return [entry] if (entry := verb(lemma)) else []
    if prefix := re.match("dés?|r[eé]", word):
        verbs = [e for e in index.entries(word[prefix.end() :]) if e.part_of_speech == "verb"]
        if verbs:
            return [Entry(prefix[0] + base.lemma, "verb", base.table) for base in verbs]
    return [entry for entry in (noun(word.removesuffix("s")), adjective(word)) if entry]


def without_prefix(word: str) -> str:
    return word[prefix.end() :] if (prefix := _PREFIX.match(word)) else word


def has_plural(word: str) -> bool:
    """Whether simplemma knows it with an -s, as it does the nouns "scanner" and "identifiant"."""
    return _WORD_LIST.lemma(word + "s") is not None


def _is_adverb(word: str) -> bool:
    """Whether it is an adjective with "-ment", which unlike a noun has no plural."""
    if not word.endswith("ment") or has_plural(word):
        return False
    base = re.sub("(?<=[ae])m$", "nt", word.removesuffix("ment"))
    return any(entry.part_of_speech == "adjective" for entry in index.entries(base))


def _is_verb(lemma: str) -> bool:
    """Whether simplemma conjugates it. Its list is longer, but gives no features."""
    return lemma.endswith(("er", "ir", "re")) and any(
        form.endswith("ez") for form in _WORD_LIST.forms(lemma)
    )


def verb(infinitive: str) -> Entry | None:
    model = index.rhyming_verb(infinitive) if infinitive.endswith(("er", "ir", "re")) else None
    if model is None or not infinitive.endswith(index.table(model.table)["ending"]):
        return None
    return Entry(infinitive, "verb", model.table)


def noun(singular: str) -> Entry | None:
    table = next((table for suffix, table in _NOUNS if suffix.search(singular)), None)
    if _MASCULINE_SUBSTANCES.search(singular):
        table = _MASCULINE
    return Entry(singular, "noun", table, "m" if table == _MASCULINE else "f") if table else None


def adjective(word: str) -> Entry | None:
    for pattern, ending, table in _ADJECTIVES:
        if found := pattern.search(word):
            return Entry(word[: found.start()] + ending, "adjective", table)
    return None


def again(infinitive: str) -> str:
    """The prefix that only adds "again" to a verb, if any: "reconnecter", but not "retirer"."""
    if len(infinitive) < 8 or infinitive in _OTHER_SENSE_WITH_RE:
        return ""
    return "ré" if infinitive[0] in "aeéiouh" else "re"


def nominalisations(infinitive: str) -> list[str]:
    """The nouns for a verb's action that a dictionary lists: "nettoyage", "installation"."""
    guesses = dict.fromkeys(
        infinitive.removesuffix(ending) + suffix
        for ending, suffixes in _NOMINALISATIONS
        if infinitive.endswith(ending)
        for suffix in suffixes.split()
    )
    listed = [
        guess
        for guess in guesses
        if any((e.lemma, e.part_of_speech) == (guess, "noun") for e in index.entries(guess))
    ]
    return listed or [guess for guess in guesses if noun(guess) and has_plural(guess)]
