"""Nouns: their gender and their forms."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from kdmt.languages.de.lexicon import adjectives, compounds, dictionary, verbs
from kdmt.languages.de.lexicon.declension import ENDINGS
from kdmt.languages.de.lexicon.paradigms import Noun, cells, dative_plural

ANY_GENDER = "mfn"
PLAUSIBLE_ENDINGS = ("", "s", "e", "en", "n", "es", "er", "ern", "se", "sen", "ses", "nen", "ns")
WITHOUT_UMLAUT = str.maketrans("äöüÄÖÜ", "aouAOU")
# The pattern, the gender, and what the plural has in place of the pattern's group.
_SUFFIXES = [
    (re.compile(f"..{pattern}$"), gender, plural)
    for pattern, gender, plural in [
        ("(?:ung|heit|keit|schaft|[stx]ion|tät|enz|anz|[^r]ik|[^e]ur)()", "f", "en"),
        ("(?:[^k]ie|[oay]se|[^r]ette|ille|üle|üre|ine|ode|ade|ale)()", "f", "n"),
        ("(?:er|ent|ant|ist|ient|log)in()", "f", "nen"),
        ("e[lr]ei()", "f", "en"),
        ("it(is)", "f", "iden"),
        ("ism(us)", "m", "en"),
        ("(?:at|ss|ns|[ck]t|it)or()", "m", "en"),
        ("(?:zyt|blast|[^e]ist|izient)()", "weak", "en"),
        ("ologe()", "weak", "n"),
        ("ik(um)", "n", "a"),
        ("[ie]v(um)", "n", "a"),
        ("[ie](um)", "n", "en"),
        ("(?:[^aeious]chen|lein)()", "n", ""),
        ("(?:ament|ement|ument|gramm|skop|om|[^m]at|[^e]in|[^e]id|ol|yl|ylen)()", "n", "e"),
    ]
]


@lru_cache(maxsize=1 << 15)
def analyses(word: str) -> tuple[Noun, ...]:
    """The nouns that a capitalised word is a form of, the one it is the lemma of first."""
    if found := _listed(word):
        return found + (_converted(word) if found[0].lemma != word else ())
    if found := _converted(word):
        return found
    for at in compounds.joints(word):
        head = word[at].upper() + word[at + 1 :] if at < len(word) else ""
        if found := analyses(head) if word[at - 1] == "-" else _as_head(head):
            return tuple(noun.after(word[:at]) for noun in found)
    if not word[1:].islower():
        return ()
    if found := _having(word, map(_by_suffix, _stripped(word))):
        return found
    for at in range(3, len(word) - 4):  # a long head is one even after a name: Ribavirindosis
        head = word[at:].capitalize()
        if found := _as_head(head):
            return tuple(noun.after(word[:at]) for noun in found)
    return _having(word, [_without_gender(dictionary.other_lemma(word) or word)])


def unknown(word: str) -> Noun:
    """A noun that no source describes. Its forms are offered to the model, never required."""
    plurals: tuple[str, ...] = (word + "s", word, word + ("n" if word.endswith("e") else "e"))
    if not word[-1:].islower() or word.endswith("s"):
        plurals = (word, word + "s") if word[-1:].isupper() else (word,)
    genitives = (word, word + "s") if word + "s" in plurals else (word,)
    return Noun(word, ANY_GENDER, plurals, genitives=genitives, certain=False)


def _as_head(word: str) -> tuple[Noun, ...]:
    return _listed(word) + (_converted(word) if word.endswith("n") and len(word) > 4 else ())


def _having(word: str, nouns: Iterable[Noun | None]) -> tuple[Noun, ...]:
    found = dict.fromkeys(noun for noun in nouns if noun and cells(noun, word))
    return tuple(sorted(found, key=lambda noun: (noun.lemma != word, word not in noun.plurals)))


def _stripped(word: str) -> list[str]:
    stems = [word.removesuffix(end) for end in PLAUSIBLE_ENDINGS if word.endswith(end)]
    latin = re.sub("(?<=[ie])en$|(?<=i[kv])a$", "um", re.sub("ismen$", "ismus", word))
    return [*stems, latin][: None if dictionary.other_lemma(word) != word else 1]


@lru_cache(maxsize=1 << 16)
def _listed(word: str) -> tuple[Noun, ...]:
    added = _additions().get(word, [])
    replaced = {noun.lemma for noun in added}
    lemmas = dict.fromkeys([*dictionary.lemmas(word, "noun"), dictionary.other_lemma(word) or word])
    others = (lemma for lemma in lemmas if lemma not in replaced and not is_added(lemma))
    return _having(word, [*added, *map(_from_morphy, others)])


def locative(noun: str) -> str:
    """The usual preposition, if it has one: `an einem Ort`, `in einer Umgebung`."""
    heads = (noun[at:].capitalize() for at in (0, *compounds.joints(noun)))
    return next(filter(None, map(_locatives().get, heads)), "")


@cache
def _locatives() -> dict[str, str]:
    sections = dictionary.sections_of("locatives.txt")
    return {noun: preposition for preposition, listed in sections for noun in listed}


def is_added(lemma: str) -> bool:
    return any(noun.lemma == lemma for noun in _additions().get(lemma, []))


@lru_cache(maxsize=1 << 14)
def _from_morphy(lemma: str) -> Noun | None:
    rows = [row for row in dictionary.noun_forms(lemma) if _is_form_of(row.text, lemma)]
    if not rows:
        return None
    if lemma.endswith(("ung", "heit", "keit", "tät")) and rows[0].gender == "f":
        return Noun(lemma, "f", (lemma + "en",))
    forms = {row.text for row in rows}
    if len(forms) == 1:  # too little to go by, where the head is known
        for at in compounds.joints(lemma):
            if heads := [head for head in _listed(lemma[at:].capitalize()) if head.weak]:
                return heads[0].after(lemma[:at])
    genders = dict.fromkeys(row.gender for row in sorted(rows, key=lambda row: row.text != lemma))
    genders |= {g: None for g in "mn" if len(rows) > 1 and all(g in r.merged_genders for r in rows)}
    if not (gender := "".join(genders)):
        return Noun("", "", (lemma,))
    plurals = _morphy_plurals(lemma, gender, rows)
    oblique = lemma + "n" if lemma + "n" in forms else lemma + "en"
    takes_s = bool(forms & {lemma + "s", lemma + "es", lemma + "ses"})
    latin = lemma.endswith(("ist", "ent", "ant"))
    plurals = plurals or [oblique] * (gender == "m" and latin and oblique in forms)
    weak = gender == "m" and oblique in plurals and (not takes_s or latin)
    weak = weak and not lemma.endswith(("s", "or", "er"))
    # gmrde loses the singular of some forms, and merges der Kunde with die Kunde.
    if "m" in gender and lemma.endswith("e") and oblique in forms and lemma + "s" not in forms:
        weak, plurals = True, [oblique]
    plurals = plurals or _other_plurals(lemma, gender)
    mixed = (oblique + "s",) if weak and oblique + "s" in forms else ()
    return Noun(lemma, gender, tuple(dict.fromkeys(plurals)), weak, mixed)


def _morphy_plurals(lemma: str, genders: str, rows: list[dictionary.NounForm]) -> list[str]:
    """Some nouns list only the dative."""
    forms = {row.text for row in rows}
    plurals = [row.text for row in rows if row.plural and row.case != "dat"]
    for row in rows:
        if row.plural and row.case == "dat" and row.text not in map(dative_plural, plurals):
            stem = row.text.removesuffix("n")
            short = stem in forms and dative_plural(stem) == row.text
            plurals.append(stem if short and (stem != lemma or genders != "f") else row.text)
    return plurals


def _is_form_of(form: str, lemma: str) -> bool:
    """Both lexicons also list abbreviations and other spellings under a lemma."""
    stem = re.sub("([aeiou][msn]?|ex|ix)$", "", lemma.translate(WITHOUT_UMLAUT))
    return form.translate(WITHOUT_UMLAUT).startswith(stem) and len(form) <= len(lemma) + 4


def _other_plurals(lemma: str, genders: str) -> list[str]:
    """The plurals among simplemma's forms, which carry no features."""
    forms = dictionary.other_forms(lemma) - {lemma}
    if genders == "f":
        suffixed = _by_suffix(lemma)
        forms |= {lemma + "n"} if lemma.endswith("e") else set(suffixed.plurals if suffixed else ())
    elif (lemma + "n" in forms and lemma.endswith(("el", "er"))) or lemma.endswith(
        ("chen", "lein")
    ):
        return [lemma]
    genitives = () if genders == "f" else (lemma + "s", lemma + "es", lemma + "ses")
    rest = sorted(form for form in forms if _is_form_of(form, lemma) and form not in genitives)
    datives = {dative_plural(form) for form in rest if dative_plural(form) != form}
    plurals = [form for form in rest if form not in datives and dative_plural(form) in forms]
    return plurals or ([lemma + "s"] if re.search("[aoiy]$", lemma) and genitives else [])


def _converted(word: str) -> tuple[Noun, ...]:
    """An infinitive or an adjective that is used as a noun."""
    found = []
    ending = adjectives.ending_of(word.lower())
    stem = word.lower().removesuffix(ending)
    if ending and adjectives.can_be_noun(stem):
        found.append(Noun(word.removesuffix(ending), ANY_GENDER, (), adjectival=True))
    infinitive = word.removesuffix("s")
    if infinitive.endswith("n") and verbs.is_known(infinitive.lower()):
        found.append(Noun(infinitive, "n", ()))
    return tuple(found)


def _by_suffix(lemma: str) -> Noun | None:
    for pattern, gender, plural in _SUFFIXES:
        if found := pattern.search(lemma):
            plurals = (lemma[: found.start(1)] + plural,)
            if gender == "weak":
                return Noun(lemma, "m", plurals, weak=True)
            # Most of these are substances, but some are names or English.
            return Noun(lemma, gender, plurals, certain=(gender, plural) != ("n", "e"))
    return None


def _without_gender(lemma: str) -> Noun | None:
    """simplemma's forms tell a feminine from the rest, which have a genitive in -s."""
    forms = dictionary.other_forms(lemma)
    if len(forms) < 2 or not lemma[0].isupper():
        return None
    genders = ANY_GENDER
    if re.search("[^a]um$", lemma):
        genders = "n"
    elif lemma.endswith("e") and forms == {lemma, lemma + "n"}:
        genders = "f"
    elif lemma + "es" in forms or {lemma + "s", dative_plural(lemma)} <= forms - {lemma}:
        genders = "m" if lemma.endswith("er") else "mn"
    plurals = tuple(_other_plurals(lemma, genders)) or unknown(lemma).plurals[:2]
    return Noun(lemma, genders, plurals, certain=genders == "f")


@cache
def _additions() -> dict[str, list[Noun]]:
    """The nouns of nouns.txt, under each of their forms."""
    found: dict[str, list[Noun]] = {}
    for header, entries in dictionary.sections_of("nouns.txt"):
        genders, *traits = header.split()
        for entry in entries:
            noun = _addition(entry, genders, traits)
            ends = ("", "e", "s", "es", "ses", "n", "en", "ns", "ens", *ENDINGS * noun.adjectival)
            forms = {noun.singular + end for end in ends} | {*noun.plurals}
            for form in forms | set(map(dative_plural, noun.plurals)):
                found.setdefault(form, []).append(noun)
    return found


def _addition(entry: str, genders: str, traits: list[str]) -> Noun:
    lemma, *plurals = entry.split("/")
    if genders == "plural":
        return Noun("", "", (lemma,))
    plurals += [lemma + trait[1:] for trait in traits if trait.startswith("-")]
    plurals = list(dict.fromkeys(plurals))
    genitives = (plurals[0] + "s",) if "mixed" in traits else ()
    weak = "weak" in traits or "mixed" in traits
    return Noun(lemma, genders, tuple(plurals), weak, genitives, "adjectival" in traits)
