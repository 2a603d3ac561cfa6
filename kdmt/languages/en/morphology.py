"""English inflection and spelling."""

import re
from typing import ClassVar

from kdmt.languages.morphology import (
    ADJECTIVE,
    PLURAL,
    SINGULAR,
    VERB,
    Bases,
    Morphology,
    endings,
    undone,
)
from kdmt.languages.tables import word_set
from kdmt.text.folding import fold_fully, without_accents

_PLURALS = endings(
    "s: ies:y ses:s xes:x zes:z ches:ch shes:sh oes:o ses:sis xes:xis lves:lf ives:ife eaves:eaf "
    "ices:ex ices:ix nges:nx itides:itis mata:ma ae:a men:man children:child"
)
_LATIN_PLURALS = endings("i:us a:um")
_IRREGULAR_PLURALS = dict(
    endings(
        "children:child men:man feet:foot teeth:tooth mice:mouse lice:louse geese:goose axes:axis "
        "criteria:criterion phenomena:phenomenon ganglia:ganglion mitochondria:mitochondrion "
        "spermatozoa:spermatozoon foci:focus loci:locus ova:ovum sera:serum genera:genus "
        "corpora:corpus foramina:foramen lumina:lumen knives:knife lives:life wives:wife "
        "leaves:leaf gasses:gas hooves:hoof viscera:viscus stomata:stoma"
    )
)
# These look like plurals of another word, and mean something else.
_NOT_PLURAL = word_set(
    "news means goods lens odds customs premises pants shorts tights glasses spectacles species "
    "series caries rabies scabies measles mumps shingles hives rickets bellows pliers mains "
    "earnings savings surroundings proceedings remains thanks always perhaps sometimes besides "
    "physics genetics economics electronics mechanics dynamics optics ethics politics logistics "
    "pediatrics paediatrics obstetrics geriatrics pharmacokinetics pharmacodynamics kinetics "
    "acoustics mathematics media cornea omen amen semen lumen stamen canvas corps chaos upwards "
    "downwards backwards forwards inwards outwards basics"
)
_VERBS = endings("ed: ed:e ied:y ing: ing:e ying:ie")
_ADJECTIVES = endings("er: er:e ier:y est: est:e iest:y")
_DOUBLED = re.compile(r"(.+([bdglmnprt]))\2(ed|ing|er|est)")
_IRREGULAR_VERBS = dict(
    endings(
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
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"ae(?=m|sth|di|tio|c[aeou])", "e"),
        (r"^oe(?=[ds])|(?<=rrh)oe|(?<=pn)oe|(?<=^f)oe(?=t)|(?<=^c)oe(?=l)", "e"),
        (r"(?<=...)our$", "or"),
        (r"(?<=...[iy])s(?=(e|ed|er|ing|ation)$)", "z"),
        (r"(?<=..[tb])re$", "er"),
    ]
]
_LEARNED_ENDING = re.compile(
    r"(?:ion|al|ic|ive|ity|en[tc]e?|an[tc]e?|ous|ate|ine|is[em]|or|ar|y|a)s?$"
)


class EnglishMorphology(Morphology):
    guessed_endings: ClassVar = {"": "s es", "y": "ies"}
    infinitive = re.compile(r"(be .+|\w{3,}(ize|ify)|\w{4,}(alise|ilise|orise|onise))")
    inflects_adjectives = False
    # Diseases that read as the plural of a word even in a heading, where case tells nothing.
    plural_looking_acronyms = word_set("AIDS SIDS SARS MERS ARDS")
    learned_ending = _LEARNED_ENDING
    stem_endings: ClassVar = endings("s: es: ies:y ied:y d: ed: ing: ing:e ly: er: est:")

    def _key(self, word: str) -> str:
        """English drops accents at will."""
        key = without_accents(fold_fully(word))
        for pattern, american in _BRITISH:
            key = pattern.sub(american, key)
        return key

    def _bases(self, word: str) -> Bases:
        if word in _IRREGULAR_VERBS:
            yield _IRREGULAR_VERBS[word], VERB
        if word in _IRREGULAR_PLURALS:
            yield _IRREGULAR_PLURALS[word], PLURAL
        if word in self._function_words:
            return
        if word not in _NOT_PLURAL and not word.endswith("ss"):
            yield from undone(word, _PLURALS, PLURAL)
            yield from undone(word, _LATIN_PLURALS, PLURAL, stem=4)
        yield from undone(word, _VERBS, VERB)
        yield from undone(word, _ADJECTIVES, ADJECTIVE)
        if doubled := _DOUBLED.fullmatch(word):
            yield doubled[1], VERB if doubled[3] in ("ed", "ing") else ADJECTIVE

    def _last_word_forms(self, token: str) -> tuple[tuple[str, int], ...]:
        """The plural too: "side effect" is the listed "side effects".

        Alone, a listed plural is too often another word: arms, drops, goods.
        """
        forms, own = self.base_forms(token), self.key(token)
        if len(own) < 3 or not own.isalpha() or own in self._function_words:
            return forms
        regular = own + "es" if own.endswith(("s", "x", "z", "ch", "sh")) else own + "s"
        plural = re.sub("(?<=[^aeiou])ys$", "ies", regular)
        return forms if plural in _NOT_PLURAL else (*forms, (plural, SINGULAR))

    def may_continue(self, key: str, form: int, token: str) -> bool:
        """Only the head inflects: "cases of flu", but "arms control" is not "arm control"."""
        words = (*key.split()[1:], token.lower())
        return form != PLURAL or any(not w.isalpha() or w in self._function_words for w in words)

    def has_adjective(self, term: str) -> bool:
        return False

    def is_inside_word(self, text: str, at: int) -> bool:
        return text.startswith(("n't", "n’t"), at - 1)

    def free_before(self, back: str, all_caps: bool) -> bool:
        return self._is_content_word(back, all_caps)
