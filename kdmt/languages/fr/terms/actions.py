"""A noun for an infinitive that a verb cannot take: "interrompez la prise du sirop"."""

from kdmt.languages.fr.lexicon import closed_classes as closed
from kdmt.languages.fr.lexicon.government import ACTION, DIRECT, THING, Frame
from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.complements import Complement, preposition_of
from kdmt.languages.fr.syntax.linking import relinked
from kdmt.languages.fr.syntax.revision import Changes
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.fr.terms.own_verb import Predicate

# Only nouns that name the action and nothing else. Model-written.
_NOUNS = {
    verb: (article, noun)
    for verb, article, noun in map(
        str.split,
        """prendre la prise, utiliser la utilisation, allaiter le allaitement, lire la lecture,
        administrer la administration, injecter la injection, appliquer la application,
        installer la installation, imprimer la impression, télécharger le téléchargement,
        enregistrer le enregistrement, nettoyer le nettoyage, remplir le remplissage,
        traiter le traitement, surveiller la surveillance, consommer la consommation""".split(","),
    )
}


def nominalised(s: Sentence, found: list[Complement], frame: Frame) -> Changes | None:
    """For a verb whose only complement is such an infinitive, and that takes an object instead."""
    if [one.role for one in found] != [ACTION] or DIRECT not in frame.get(THING, ()):
        return None
    if (link := found[0].at) is None or s[link + 1].text not in _NOUNS:
        return None
    at, preposition = link + 1, found[0].prepositions[0]
    # In "cessez de prendre ce sirop et de conduire", another infinitive follows.
    is_list = any(
        s[n - 1].text in (*closed.COORDINATORS, ",") and preposition_of(s, n) == preposition
        for n in s.onwards(at)
    )
    if is_list or tagging.skip_adverbs(s, at + 1) > at + 1:
        return None
    objects = Predicate.of(s, at, s[at].verbs[0]).complements(s)
    if any(one.prepositions != (DIRECT,) for one in objects):
        return None
    links = relinked(s, objects, {THING: ("de",)})
    article, noun = _NOUNS[s[at].text]
    return None if links is None else links | {link: article, at: noun}
