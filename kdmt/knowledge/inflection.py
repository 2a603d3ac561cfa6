"""From a word in running text to the listed words that it may be a form of.

The rules undo inflection only, never derivation, and each answer says which kind of form it is.
The caller accepts a verb or adjective form only for an entry of that kind, so "nursing" does not
reach "nurse".
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from kdmt.knowledge.store.keys import spelling
from kdmt.text import lexicon
from kdmt.text.folding import fold_fully
from kdmt.text.words import is_function_word

# Kinds of form, as bits, since each word of a term may be inflected. Lower is closer.
SAME, PLURAL, CASE, ADJECTIVE, VERB = 0, 1, 2, 4, 8
SINGULAR = 16  # of a term that is listed in the plural

_Bases = Iterator[tuple[str, int]]


def _pairs(text: str) -> list[tuple[str, str]]:
    """Read `ending:replacement` pairs."""
    return [(seen, base) for seen, _, base in (pair.partition(":") for pair in text.split())]


def _replace(word: str, endings: list[tuple[str, str]], form: int, stem: int = 2) -> _Bases:
    for ending, replacement in endings:
        if word.endswith(ending) and len(word) - len(ending) >= stem:
            yield word[: len(word) - len(ending)] + replacement, form


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_EN_PLURALS = _pairs(
    "s: ies:y ses:s xes:x zes:z ches:ch shes:sh oes:o ses:sis xes:xis lves:lf ives:ife eaves:eaf "
    "ices:ex ices:ix nges:nx itides:itis mata:ma ae:a men:man children:child"
)
_EN_LATIN_PLURALS = _pairs("i:us a:um")
_EN_IRREGULAR_PLURALS = dict(
    _pairs(
        "children:child men:man feet:foot teeth:tooth mice:mouse lice:louse geese:goose axes:axis "
        "criteria:criterion phenomena:phenomenon ganglia:ganglion mitochondria:mitochondrion "
        "spermatozoa:spermatozoon foci:focus loci:locus ova:ovum sera:serum genera:genus "
        "corpora:corpus foramina:foramen lumina:lumen knives:knife lives:life wives:wife "
        "leaves:leaf gasses:gas hooves:hoof viscera:viscus stomata:stoma"
    )
)
# These look like plurals of another word, and mean something else.
_EN_NOT_PLURAL = _words(
    "news means goods lens odds customs premises pants shorts tights glasses spectacles species "
    "series caries rabies scabies measles mumps shingles hives rickets bellows pliers mains "
    "earnings savings surroundings proceedings remains thanks always perhaps sometimes besides "
    "physics genetics economics electronics mechanics dynamics optics ethics politics logistics "
    "pediatrics paediatrics obstetrics geriatrics pharmacokinetics pharmacodynamics kinetics "
    "acoustics mathematics media cornea omen amen semen lumen stamen canvas corps chaos upwards "
    "downwards backwards forwards inwards outwards basics"
)
_EN_VERBS = _pairs("ed: ed:e ied:y ing: ing:e ying:ie")
_EN_ADJECTIVES = _pairs("er: er:e ier:y est: est:e iest:y")
_EN_DOUBLED = re.compile(r"(.+([bdglmnprt]))\2(ed|ing|er|est)")
_EN_IRREGULAR_VERBS = dict(
    _pairs(
        "is:be are:be was:be were:be been:be being:be has:have had:have did:do done:do bled:bleed "
        "bent:bend bound:bind bit:bite bitten:bite blew:blow blown:blow broke:break broken:break "
        "brought:bring built:build burnt:burn bought:buy caught:catch chose:choose chosen:choose "
        "drew:draw drawn:draw drank:drink drunk:drink drove:drive driven:drive ate:eat eaten:eat "
        "fed:feed felt:feel fell:fall fallen:fall found:find froze:freeze frozen:freeze gave:give "
        "given:give got:get went:go gone:go grew:grow grown:grow held:hold hid:hide hidden:hide "
        "hung:hang kept:keep knew:know known:know led:lead lost:lose made:make met:meet paid:pay "
        "ran:run rose:rise risen:rise said:say seen:see sold:sell sent:send shook:shake "
        "shaken:shake shown:show slept:sleep spent:spend spun:spin stood:stand stuck:stick "
        "swollen:swell took:take taken:take told:tell tore:tear torn:tear threw:throw thrown:throw "
        "wore:wear worn:wear won:win wrote:write written:write withdrew:withdraw "
        "withdrawn:withdraw underwent:undergo undergone:undergo came:come began:begin "
        "begun:begin forgot:forget forgotten:forget withheld:withhold dying:die lying:lie"
    )
)


def _english(word: str) -> _Bases:
    if word in _EN_IRREGULAR_VERBS:
        yield _EN_IRREGULAR_VERBS[word], VERB
    if word in _EN_IRREGULAR_PLURALS:
        yield _EN_IRREGULAR_PLURALS[word], PLURAL
    if is_function_word(word, "en"):
        return
    if word not in _EN_NOT_PLURAL and not word.endswith("ss"):
        yield from _replace(word, _EN_PLURALS, PLURAL)
        yield from _replace(word, _EN_LATIN_PLURALS, PLURAL, stem=4)
    yield from _replace(word, _EN_VERBS, VERB)
    yield from _replace(word, _EN_ADJECTIVES, ADJECTIVE)
    if doubled := _EN_DOUBLED.fullmatch(word):
        yield doubled[1], VERB if doubled[3] in ("ed", "ing") else ADJECTIVE


_DE_PLURALS = _pairs(
    "e: en: en:e eln:el ern:er innen:in sse:s ssen:s en:um en:us en:is en:a ien: ika:ikum "
    "itiden:itis iva:ivum ima:imum oga:ogon ata:a iken:iko onen:o nten:nto odi:odus"
)
_DE_CASES = _pairs("s: es: sses:s ens: ens:e")
# "-er" also makes agents (Druck, Drucker), so its plurals, a closed class, are listed.
_DE_ER_PLURAL = re.compile(
    "(.*(?:kind|bild|feld|glied|lid|schild|licht|brett|kleid|gesicht|geld|rind|mann|haus|blatt|"
    "band|rad|glas|buch|loch|land|rand|dach|fach|tuch|bad|gut|wort|mund|kraut|wurm|korn|amt)|ei)ern?"
)
_DE_NOT_INFLECTED = _words(
    "eisen reise reisen rate raten rücken wunde masse massen sorte kohle weste rolle akte ecke "
    "spalte socke laute taste tasten rinde "
    "suche wüste tropfen herde kosten posten zelle stelle quelle röhre röhren"
)
_DE_ADJECTIVE = re.compile("(.{3,}?)(?:e|em|en|er|es)")
_DE_VERBS = _pairs("e:en st:en t:en et:en te:en ten:en ete:en eten:en t:n te:n ten:n")
_DE_UMLAUT = re.compile("(.*)([äöü])([^äöü]*)")


def _german(word: str) -> _Bases:
    if word not in _DE_NOT_INFLECTED:
        yield from _replace(word, _DE_PLURALS, PLURAL, stem=3)
        yield from _replace(word, _DE_CASES, PLURAL if word[-2:-1] in "aiouy" else CASE, stem=3)
        plain = word
        if umlaut := _DE_UMLAUT.fullmatch(word):
            plain = umlaut[1] + "aou"["äöü".index(umlaut[2])] + umlaut[3]
            yield from _replace(plain, _pairs("e: en: el:el eln:el en:en utter:utter"), PLURAL)
        for candidate in (word, plain):
            if noun := _DE_ER_PLURAL.fullmatch(candidate):
                yield noun[1], PLURAL
    if adjective := _DE_ADJECTIVE.fullmatch(word):
        yield from ((adjective[1] + end, ADJECTIVE) for end in ("", "e", "er", "es"))
    yield from _replace(word, _DE_VERBS, VERB, stem=3)
    if word.startswith("ge"):
        yield from _replace(word[2:], _pairs("t:en et:en t:n"), VERB, stem=3)


_FR_PLURALS = _pairs("s: ux:u aux:al aux:ail")
_FR_NOT_PLURAL = _words("cours fonds mois pois poids fils temps sens frais vers fois corps taux")
_FR_FEMININES = _pairs("e: ve:f euse:eux euse:eur rice:eur lle:l nne:n ère:er ë:")
_FR_VERBS = _pairs(
    "e:er es:er ez:er ons:er ent:er é:er ée:er és:er ées:er ant:er ait:er aient:er era:er "
    "i:ir ie:ir is:ir ies:ir it:ir issez:ir issent:ir"
)


def _french(word: str) -> _Bases:
    if word == "yeux":
        yield "oeil", PLURAL
    if word not in _FR_NOT_PLURAL and not is_function_word(word, "fr"):
        yield from _replace(word, _FR_PLURALS, PLURAL)
    number = PLURAL if word.endswith("s") else SAME
    yield from _replace(word.removesuffix("s"), _FR_FEMININES, ADJECTIVE | number, stem=3)
    yield from _replace(word, _FR_VERBS, VERB, stem=3)


def _by_dictionary(word: str, language: str) -> _Bases:
    if language in ("es", "pt", "ca", "gl"):
        yield from _replace(word, _pairs("s: es:"), PLURAL, stem=3)
    if lemma := lexicon.lemma(word, language) or lexicon.lemma(word.capitalize(), language):
        yield fold_fully(lemma), CASE


_RULES = {"en": _english, "de": _german, "fr": _french}


@lru_cache(maxsize=1 << 16)
def base_forms(token: str, language: str) -> tuple[tuple[str, int], ...]:
    """Each key that the token may stand for, with the kind of form; its own key comes first."""
    own = spelling(token, language)
    found = {(own, SAME): None}
    word = fold_fully(token)
    if len(word) > 1 and word.isalpha():
        rules = _RULES.get(language)
        for base, form in rules(word) if rules else _by_dictionary(word, language):
            if (key := spelling(base, language)) != own:
                found[key, form] = None
    return tuple(found)


@lru_cache(maxsize=1 << 16)
def last_word_forms(token: str, language: str) -> tuple[tuple[str, int], ...]:
    """`base_forms`, and the plural: "side effect" is the listed "side effects".

    This is for phrases. Alone, a listed plural is too often another word: arms, drops, goods.
    """
    forms, own = base_forms(token, language), spelling(token, language)
    if language != "en" or len(own) < 3 or not own.isalpha() or is_function_word(own, "en"):
        return forms
    regular = own + "es" if own.endswith(("s", "x", "z", "ch", "sh")) else own + "s"
    plural = re.sub("(?<=[^aeiou])ys$", "ies", regular)
    return forms if plural in _EN_NOT_PLURAL else (*forms, (plural, SINGULAR))


_INFINITIVES = {
    "en": re.compile(r"(be .+|\w{3,}(ize|ify)|\w{4,}(alise|ilise|orise|onise))"),
    "de": re.compile(r"(.+ )?(?!(offen|trocken|eben|selten|eigen|innen|außen|oben|unten)$)"
                     r"[a-zäöüß]{2,}(en|eln|ern)"),
    "fr": re.compile(r"(se |s')?(?!(cancer|laser|scanner|fer|hiver|amer|plancher|danger)\b)"
                     r"[a-zà-ÿ]+([^iy]er|ifier|[^oau]ir)( .+)?"),
}  # fmt: skip


def looks_like_verb(term: str, language: str) -> bool:
    """For entries that give no part of speech: whether the term has the shape of an infinitive."""
    pattern = _INFINITIVES.get(language)
    return bool(pattern and pattern.fullmatch(term))
