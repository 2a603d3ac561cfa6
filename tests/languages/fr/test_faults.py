"""Finding a term in a sentence, judging it, and mending it."""

import pytest

from kdmt.languages.fr.grammar import FrenchGrammar
from kdmt.languages.fr.syntax.sentence import Sentence
from kdmt.languages.grammar import Lexeme
from kdmt.text.edits import Rewrite

GRAMMAR = FrenchGrammar()


def table(text):
    """Rows of cells parted by bars, of which the first is the row's name."""
    rows = [[cell.strip() for cell in row.split("|")] for row in text.strip().splitlines()]
    return [pytest.param(*cells, id=name) for name, *cells in rows]


RIGHT = """
irregular-plural | œil | Rincez les yeux.
oe | œsophage | Il brûle l'oesophage.
capital-without-accent | écran | Ecran de veille
all-capitals | comprimé | UN COMPRIME PAR JOUR
curly-apostrophe | bloc d'alimentation | Ôtez les blocs d’alimentation.
phrase-plural | effet indésirable | Ces effets indésirables sont rares.
listed-in-the-plural | effets indésirables | Un effet indésirable est survenu.
adjective-first | petite cuillère | Prenez deux petites cuillères.
compound | stylo-injecteur | Jetez les stylos-injecteurs.
inside-a-compound | menu | Ouvrez le sous-menu.
feminine | patient | La patiente est guérie.
both-genders | mode | La mode et le mode.
aspirated-h | hernie | La hernie guérit.
possessive-before-vowel | ordonnance | Il a son ordonnance.
shared-determiner | nom | Écrivez les nom et prénom.
adjectives-that-share | fonction | Les fonctions rénale et hépatique.
adjective-of-outer-noun | comprimé | Une boîte de comprimés ouverte.
list-of-nouns | seringue | Une aiguille et une seringue neuves.
apposition | notice | Lisez la notice patient.
label-number | diabète | Dans le type 2 diabète et obésité vont ensemble.
noun-or-verb | commande | Le programme le commande.
collective | moitié | La moitié des lots sont livrés.
acronym | IRM | Les IRM sont normales.
acronym-with-either-article | HTA | La HTA et l'HTA.
unknown-word | stent | La stent et les stents.
pronoun-before-infinitive | nettoyer | Avant de le nettoyer, coupez tout.
how-to | régler | Ce guide décrit comment régler la pompe.
noun-or-verb-after-comme | montre | Comme le montre la figure.
set-phrase | ligne | Un retour à la ligne manuel.
colour | foncé | Une gélule de couleur jaune foncé.
second-spelling | payer | Il paye.
nominalisation | installer | Après l'installation, redémarrez.
reflexive-imperative | se connecter | Ne vous connectez pas.
reflexive-infinitive | se connecter | Vous devez vous connecter.
done-again | se connecter | Vous devez vous reconnecter.
reflexive-state | se connecter | Vous êtes connecté.
reflexive-after-faire | s'arrêter | Faites arrêter le moteur.
capital-a | conserver | A conserver au frais.
negation-inside | mettre à jour | Ne mettez pas à jour le pilote.
object-inside | mettre hors tension | Mettez l'appareil hors tension.
preposition-apart | appuyer sur | Appuyez deux fois sur la touche.
preposition-contracted | accéder à | Accédez au menu.
participle-after-avoir | ouvrir | Elle a ouvert la vanne.
once-done | ouvrir | Une fois ouvert, le tube se garde un mois.
before-a-vowel | nouveau | Un nouvel écran.
again | nouveau | La pompe est à nouveau prête.
either-side | important | Une importante fuite.
object-instead-of-pronoun | se toucher | Il touche une poignée.
clause-with-si | s'assurer de | Assurez-vous si le tube fuit.
accents-of-a-participle | peser | Les lots sont pesés.
ends-in-x | fax | Lisez les fax.
missing-from-the-lexicon | second | Une seconde dose.
object-pronoun | conseiller | Il peut vous conseiller de boire.
question-with-an-infinitive | utiliser | Il indique quel filtre utiliser.
subject-after-the-participle | lier | Le menu ouvre la page à laquelle est lié le bouton.
ainsi-que | associer | Un malaise ainsi que des nausées sont associés.
ordinal-that-shares | cinquième | Les cinquième et sixième lignes.
two-objects | signaler à | Signalez tout effet.
no-object | appuyer sur | Appuyez fermement.
subject-after-its-verb | apparaître | Voici où apparaît le message.
length-of-time | patienter | Patientez une minute.
impersonal | suffire | Il suffit de tirer.
either-or | chercher | Vous pouvez soit chercher, soit trier.
infinitive-of-the-object | reposer | Laissez la solution reposer.
infinitives-joined | sécher | Pensez à laver et sécher le bac.
set-phrase-without-article | patience | Prenez patience.
label-without-article | tableau | Insérer tableau
acronym-of-either-gender | URL | L'URL est affichée.
name-like-a-plural | biological | Chez Acme Biologicals.
ordinals-that-share | ligne | Les troisième et cinquième lignes.
far-adjective | utilisateur | Voici les formats définis par l'utilisateur disponibles.
shared-adjective | cas confirmé | Signalez les cas et décès confirmés.
shared-head | maladie rare | Une maladie grave, chronique ou rare.
shared-head-in-the-plural | fonction rénale | Les fonctions rénale et hépatique.
shared-head-with-a-preposition | filtre à huile | Les filtres à air et à huile.
optional-plural | effet indésirable | Notez tout effet(s) indésirable(s).
verb-and-object | porte-fusible | Ouvrez les porte-fusibles.
diaeresis | aigu | Une douleur aigüe.
comparative | bon | De meilleurs résultats.
second-conjugation | s'asseoir | Asseyez-vous.
relative-of-an-earlier-noun | chemin | La boîte Choisir un chemin dans laquelle on clique.
object-before-avoir | prendre | Il les a prises le soir.
shared-label | vitamine D | Des vitamines A et D.
shared-all-but-a-number | diabète de type 2 | Un diabète de type 1 ou 2.
verb-of-a-quantity | recevoir | Un groupe de patients reçoivent ce produit.
infinitive-after-en | informer | En informer le médecin.
one-predicate-each | vert | Les voyants sont vert et rouge.
listed-with-a-preposition | montant de | Notez les montants des factures.
clause | Ne pas avaler | Ne pas avaler.
"""

WRONG = """
gender | fiole | Agitez le fiole. | Agitez la fiole.
gender-throughout | sonde | Le sonde est usé. | La sonde est usée.
number | comprimé | Prenez deux comprimé. | Prenez deux comprimés.
digits | comprimé | Prenez 3 comprimé. | Prenez 3 comprimés.
plural-determiner | mot de passe | Changez les mot de passe. | Changez les mots de passe.
false-plural | signal | Comparez les signals. | Comparez les signaux.
half-a-plural | effet grave | Notez les effets grave. | Notez les effets graves.
tout | fiole | Videz tous les fioles. | Videz toutes les fioles.
elision | écran | Lavez le écran. | Lavez l'écran.
elision-and-gender | ampoule | Le bout du ampoule. | Le bout de l'ampoule.
false-elision | housse | Lavez l'housse. | Lavez la housse.
cet | écran | Ce écran luit. | Cet écran luit.
false-cet | cordon | Cet cordon fuit. | Ce cordon fuit.
sa | ampoule | Il prend sa ampoule. | Il prend son ampoule.
contraction | cordon | Le bout de le cordon. | Le bout du cordon.
contraction-plural | malade | Parlez à les malades. | Parlez aux malades.
adjective-after | poudre | Une poudre blanc. | Une poudre blanche.
adjective-before | canule | Une nouveau canule. | Une nouvelle canule.
predicate | sonde | La sonde du four est usé. | La sonde du four est usée.
unknown-word | eluent | Un peu de eluent. | Un peu d'eluent.
verb-elision | écraser | Ne écrasez pas. | N'écrasez pas.
infinitive-for-participle | laver | La sonde doit être laver. | La sonde doit être lavée.
infinitive-after-avoir | laver | Elle a laver la sonde. | Elle a lavé la sonde.
infinitive-for-finite | laver | Si vous laver la sonde. | Si vous lavez la sonde.
infinitive-after-a-noun | démarrer | Les moteurs démarrer seuls. | Les moteurs démarrent seuls.
infinitive-in-a-negation | laver | Ne laver pas la sonde. | Ne lavez pas la sonde.
finite-for-infinitive | laver | Veuillez lavez la sonde. | Veuillez laver la sonde.
person | démarrer | Le moteur démarrez. | Le moteur démarre.
participle | laver | La sonde est lavé. | La sonde est lavée.
no-pronoun | se connecter | Connectez avec un code. | Connectez-vous avec un code.
no-pronoun-third | s'arrêter | Le moteur arrête. | Le moteur s'arrête.
wrong-pronoun | se connecter | Vous devez se connecter. | Vous devez vous connecter.
wrong-auxiliary | s'arrêter | La pompe a arrêté. | La pompe s'est arrêtée.
no-preposition | appuyer sur | Appuyez le bouton. | Appuyez sur le bouton.
noun-like-a-verb | fiche | Mettez à jour le fiche. | Mettez à jour la fiche.
unlisted-noun-like-a-verb | relance | Notez les relance. | Notez les relances.
gender-by-suffix | durite | Changez le durite. | Changez la durite.
tout-alone | difficulté | Notez tout difficulté. | Notez toute difficulté.
no-article | fiole | Agitez fiole. | Agitez la fiole.
second-adjective | fiable | Une méthode orale fiables. | Une méthode orale fiable.
adjective-like-a-noun | nouveau | Un nouvelle document. | Un nouveau document.
wrong-preposition | autoriser | Il vous autorise d'imprimer. | Il vous autorise à imprimer.
object-of-an-intransitive | accéder | Accédez le menu. | Accédez au menu.
part-of-the-body | se rincer | Rincez la bouche. | Rincez-vous la bouche.
infinitive-after-an-order | sécher | Lavez-le et sécher le tube. | Lavez-le et séchez le tube.
infinitive-like-a-noun | pouvoir | Il pouvoir partir. | Il peut partir.
infinitive-as-only-verb | gérer | Le chef du site gérer le stock. | Le chef du site gère le stock.
infinitive-as-adjective | purifier | Ajoutez de l'eau purifier. | Ajoutez de l'eau purifiée.
avoir-for-etre | survenir | Une panne a survenu. | Une panne est survenue.
adjective-gender | sec | Sur une peau sec. | Sur une peau sèche.
adjective-number | stérile | Portez des gants stérile. | Portez des gants stériles.
adjective-false-form | local | Les fichiers locals. | Les fichiers locaux.
adjective-predicate | défectueux | Les piles sont défectueux. | Les piles sont défectueuses.
nouvel | nouveau | Un nouveau écran. | Un nouvel écran.
adjective-too-early | stérile | Prenez une stérile aiguille. | Prenez une aiguille stérile.
adjective-too-early-plural | stérile | Avec des stériles gants. | Avec des gants stériles.
adjective-as-a-noun | neuf | Insérez une neuf batterie. | Insérez une batterie neuve.
adjective-against-its-article | petit | Prenez une petit aiguille. | Prenez une petite aiguille.
second-adjective | sec | Les mains sont propres et sec. | Les mains sont propres et sèches.
superlative | élevé | Prenez la dose la plus élevé. | Prenez la dose la plus élevée.
one-of | vanne | L'un des vannes fuit. | L'une des vannes fuit.
relative-pronoun | vanne | La vanne sur lequel on agit. | La vanne sur laquelle on agit.
verb-of-the-noun | gélule | La gélule agissent vite. | Les gélules agissent vite.
shared-head | maladie rare | Le maladie grave ou rare. | La maladie grave ou rare.
participle-after-a-modal | vérifier | Il faut vérifié le niveau. | Il faut vérifier le niveau.
participle-for-an-order | vérifier | Vérifié le niveau. | Vérifiez le niveau.
participle-after-avoir | vérifier | Il a vérifiées les doses. | Il a vérifié les doses.
subject-with-a-complement | agir | Les sondes du bac agit. | Les sondes du bac agissent.
subjunctive | prendre | Il faut qu'il prend la dose. | Il faut qu'il prenne la dose.
in-a-relative-clause | pilule | Prenez la pilule qui est blanc. | Prenez la pilule qui est blanche.
adjective-after-a-numeral | dernier | Les trois dernier doses. | Les trois dernières doses.
verb-like-a-noun | fermer | Ils ferme la porte. | Ils ferment la porte.
gerund-after-a-preposition | fermer | Tirez pour fermant la porte. | Tirez pour fermer la porte.
one-or-two | pilule | Prenez un ou deux pilules. | Prenez une ou deux pilules.
adjective-too-late | petit | Prenez l'aiguille petite. | Prenez la petite aiguille.
"""


@pytest.mark.parametrize(("term", "text"), table(RIGHT))
def test_a_right_form_is_found_and_has_no_fault(term, text):
    lexeme = Lexeme(term)
    assert {GRAMMAR.fault(lexeme, text, found) for found in GRAMMAR.find(lexeme, text)} == {None}


@pytest.mark.parametrize(("term", "text", "mended"), table(WRONG))
def test_a_wrong_form_is_named_and_mended(term, text, mended):
    lexeme = Lexeme(term)
    (found,) = GRAMMAR.find(lexeme, text)
    assert GRAMMAR.fault(lexeme, text, found)
    assert Rewrite(text, next(GRAMMAR.corrections(lexeme, text, found))).text == mended


@pytest.mark.parametrize(
    ("term", "text"),
    [
        pytest.param("sonde", "Un sondage.", id="longer-word"),
        pytest.param("tirer", "Retirez le tube.", id="prefix-with-another-sense"),
        pytest.param("montant de", "Un montant élevé.", id="without-its-preposition"),
        pytest.param("cas confirmé", "Un cas grave et un décès confirmé.", id="another-phrase"),
        pytest.param("mot de passe", "Un mot récent de passe.", id="split-without-a-list"),
        pytest.param("tâche", "Une tache.", id="accent-in-lower-case"),
        pytest.param("mettre à jour", "Mettez le capot. Il est à jour.", id="next-sentence"),
    ],
)
def test_other_words_are_not_found(term, text):
    assert list(GRAMMAR.find(Lexeme(term), text)) == []


@pytest.mark.parametrize(
    ("term", "text"),
    table(
        """
        infinitive-that-it-cannot-take | interrompre | Interrompez de prendre ce sirop.
        object-that-it-cannot-take | patienter | Patientez le signal.
        negation-around-an-infinitive | mettre fin à | Ne mettre fin à pas la cure.
        bare-infinitive | interrompre | Interrompre prendre ce sirop.
        preposition-alone | accéder à | Accéder à et nettoyer le bac.
        shared-object | accéder à | Accédez et nettoyez le bac.
        passive-of-an-intransitive | survenir | Des effets ont été survenus.
        adjective-without-article | infime | Utilisez infime quantité de graisse.
        """
    ),
)
def test_a_fault_that_no_edit_mends_is_still_named(term, text):
    lexeme = Lexeme(term)
    (found,) = GRAMMAR.find(lexeme, text)
    assert GRAMMAR.fault(lexeme, text, found)


@pytest.mark.parametrize("words", ["le fiole de ", "il met à jour et ", "ouvert, ", "( sec ) "])
def test_judging_a_long_text_reads_each_word_a_bounded_number_of_times(words, monkeypatch):
    def reads(repeats):
        text, seen = words * repeats, []
        monkeypatch.setattr(Sentence, "__getitem__", lambda s, at: seen.append(at) or read(s, at))
        for lexeme in map(Lexeme, ("fiole", "mettre à jour", "ouvrir", "sec")):
            for found in GRAMMAR.find(lexeme, text):
                GRAMMAR.fault(lexeme, text, found)
        return len(seen)

    read = Sentence.__getitem__
    assert reads(200) < 3 * reads(100)


def test_the_rest_of_a_verb_is_detached():
    text = "Ne mettez pas le pilote à jour."
    (found,) = GRAMMAR.find(Lexeme("mettre à jour"), text)
    assert [span.of(text) for span in (found.span, *found.detached)] == ["mettez", "à jour"]


def test_a_fault_says_what_to_write():
    lexeme, text = Lexeme("cordon"), "Le bout de le cordon."
    assert GRAMMAR.fault(lexeme, text, next(GRAMMAR.find(lexeme, text))) == "“de le” must be “du”"
