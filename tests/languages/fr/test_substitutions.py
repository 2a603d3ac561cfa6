"""In each draft, brackets mark the words that render the source term."""

import re

import pytest

from kdmt.languages.fr.grammar import FrenchGrammar
from kdmt.languages.grammar import Lexeme, Slot
from kdmt.text.edits import Rewrite
from kdmt.text.spans import Span

GRAMMAR = FrenchGrammar()


def substituted(lexeme, draft, plural=None, taken=()):
    text = re.sub(r"[\[\]]", "", draft)
    marks = enumerate(re.finditer(r"\[(.*?)\]", draft))
    words = tuple(Span(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in marks)
    if plural is None:
        plural = words[0].of(text).endswith(("s", "x"))
    slot = Slot(text, words, lambda span: float(any(map(span.overlaps, words))), plural, taken)
    return [Rewrite(text, edits).text for edits in GRAMMAR.substitutions(lexeme, slot)]


def table(text):
    """Rows of a name, a term, a draft and every candidate in order, parted by bars."""
    rows = [[cell.strip() for cell in row.split("|")] for row in text.strip().split("\n\n")]
    return [pytest.param(term, draft, rest, id=name) for name, term, draft, *rest in rows]


NOUNS = """
article | fiole | Agitez le [flacon]. | Agitez la fiole.

elision | ampoule | Le [flacon] tombe. | L'ampoule tombe.

elision-undone | cordon | La prise de l’[alimentation]. | La prise du cordon.

contraction-undone | sonde | Il touche au [capteur]. | Il touche à la sonde.

aspirated-h | housse | Lavez l'[étui]. | Lavez la housse.

mute-h | hôpital | Cette [clinique] ferme. | Cet hôpital ferme.

possessive | ordonnance | Il lit sa [lettre]. | Il lit son ordonnance.

tout | fiole | Videz tous les [flacons]. | Videz toutes les fioles.

nouvel | écran | Une nouvelle [fenêtre] s'ouvre. | Un nouvel écran s'ouvre.

bare | aiguille | Un lot de [canules]. | Un lot d'aiguilles.

adjectives | fiole | Prenez un petit [flacon] propre et sec.
| Prenez une petite fiole propre et sèche.

one-or-the-other | fiole | Prenez l'un ou l'autre des [flacons].
| Prenez l'une ou l'autre des fioles.

même-is-an-adverb | fiole | Un [flacon] usé, même celui-ci. | Une fiole usée, même celle-ci.

verb-like-an-adjective | bébé | Si vous ou votre [fille] présente des signes, appelez.
| Si vous ou votre bébé présente des signes, appelez.

participle-as-a-noun | eau de Javel | Comme le [javellisant] dilué. | Comme l'eau de Javel diluée.

antecedent-without-a-determiner | fiole | Prenez d'autres [flacons], même ceux qui sont usés.
| Prenez d'autres fioles, même celles qui sont usées.

apposition | image | Ouvrez un fichier [texte]. | Ouvrez un fichier d'image.
| Ouvrez un fichier image.

one-or-two | fiole | Prenez un ou deux [flacons]. | Prenez une ou deux fioles.

verb-that-looks-ahead | réponse | Sans avoir [eu] d'[effets]. | Sans avoir eu de réponses.

collective | pilule | La moitié des [cachets] sont brisés. | La moitié des pilules sont brisées.

and-a-half | pilule | Prenez deux [cachets] et demi. | Prenez deux pilules et demie.

twenty-one | pilule | Vingt et un [cachets]. | Vingt et une pilules.

how-many | cachet | Combien de [doses] avez-vous prises ? | Combien de cachets avez-vous pris ?

one-adjective-each | écrou | Les [vis] supérieure et inférieure.
| Les écrous supérieur et inférieur.

adjective-of-the-term | muscle | Une douleur [musculaire].

singular-or-plural | rubrique | Choisissez le ou les [champs]. | Choisissez la ou les rubriques.

count-of-times | période | Tournez-le dix [fois].

set-phrase-with-être | période | Il est presque [temps] de partir.

relational-adjective | rein | Une lésion [rénale]. | Une lésion du rein.

relational-before-another | peau | Une lésion [cutanée] grave. | Une lésion grave de la peau.

relational-in-a-list | foie | Un mal du rein ou [hépatique]. | Un mal du rein ou du foie.

name-of-a-disease | cœur | Une insuffisance [cardiaque].

superlative | clinique | Appelez l'[hôpital] le plus proche. | Appelez la clinique la plus proche.

passive | sonde | Le [capteur] ne doit pas être lavé à l'eau ni séché.
| La sonde ne doit pas être lavée à l'eau ni séchée.

past-complement | sonde | Le [capteur] de la pompe a été remplacé.
| La sonde de la pompe a été remplacée.

complement-is-no-subject | sonde | Le câble du [capteur] est usé. | Le câble de la sonde est usé.

ambiguous-attachment | fiole | Jetez le [flacon] de solvant utilisé.
| Jetez la fiole de solvant utilisé. | Jetez la fiole de solvant utilisée.

relative | fiche | Le [dossier] que vous avez ouvert est verrouillé.
| La fiche que vous avez ouverte est verrouillée.

lequel | fiche | Ouvrez le [dossier] auquel il renvoie. | Ouvrez la fiche à laquelle elle renvoie.

present-participle | fiche | Ouvrez le [dossier] contenant les notes.
| Ouvrez la fiche contenant les notes.

pronoun | fiole | Si le [flacon] est fissuré, jetez-le. | Si la fiole est fissurée, jetez-la.

subject-pronoun | sonde | Changez le [capteur] s'il est usé. | Changez la sonde si elle est usée.

impersonal-il | sonde | Pour ôter le [capteur], il est utile de tirer.
| Pour ôter la sonde, il est utile de tirer.

partitive-pronoun | fiole | Ouvrez l'un des [flacons]. | Ouvrez l'une des fioles.

list-of-subjects | fiole | Les [flacons] et les tubes sont lavés.
| Les fioles et les tubes sont lavés.

list-turns-feminine | vanne | Le [tube] et la pompe sont lavés. | La vanne et la pompe sont lavées.

list-turns-masculine | tube | La pompe et la [vanne] sont lavées. | La pompe et le tube sont lavés.

verb-like-an-adjective | flacon | La [fiole] présente des fissures.
| Le flacon présente des fissures.

seul | sonde | Seul le [capteur] est lavé. | Seule la sonde est lavée.

laquelle | écran | La [page] à laquelle on va. | L'écran auquel on va.

adjective-as-noun | suivi | Une [surveillance] étroite. | Un suivi étroit.

irregular-plural | œil | Rincez les [paupières] irritées. | Rincez les yeux irrités.

phrase-in | effet indésirable | Ces [réactions] sont connues. | Ces effets indésirables sont connus.

phrase-out | clé | Le [mot] de [passe] est faux. | La clé est fausse.

word-in-common | effet indésirable | Une [réaction] indésirable. | Un effet indésirable.

only-plural | fiançailles | Le [mariage] est prévu. | Les fiançailles sont prévues.

woman | malade | La [patiente] est guérie. | La malade est guérie.

both-genders | poste | Cette [station] est libre. | Cette poste est libre. | Ce poste est libre.

acronym | IRM | Le [scanner] est normal. | L'IRM est normal. | L'IRM est normale.

capitals | écran | LA [FENÊTRE] EST OUVERTE | L'ÉCRAN EST OUVERT

one-of-them | clapet | L'une des [vannes] est bloquée. | L'un des clapets est bloqué.

noun-left-out | gélule | Prenez un [comprimé] le matin et un autre le soir.
| Prenez une gélule le matin et une autre le soir.
| Prenez une gélule le matin et un autre le soir.

chain-of-verbs | disque | La [lame] a cessé d'être utilisée. | Le disque a cessé d'être utilisé.

vieux | moteur | La [pompe] est vieille. | Le moteur est vieux.

question | réaction | Quels sont les [effets] connus ? | Quelles sont les réactions connues ?

participle-first | fiole | Une fois ouvert, le [flacon] se garde.
| Une fois ouverte, la fiole se garde.

pronoun-first | gaine | S'il est usé, le [câble] chauffe. | Si elle est usée, la gaine chauffe.

subject-last | fiche | La zone où sont rangés les [dossiers]. | La zone où sont rangées les fiches.

subject-with-a-number | personne | Plus de 30 [sujets] sont traités.
| Plus de 30 personnes sont traitées.

list-out | horodatage | La [date] [et] l'[heure] sont affichées. | L'horodatage est affiché.

with-its-preposition | montant de | Notez la [valeur] du lot. | Notez le montant du lot.

preposition-without-a-place | montant de | Notez la [valeur].

in-a-preposition | assistance | Serrez à l'[aide] d'une clé.

in-a-verb | exigence | Vous avez [besoin] de repos.

own-word-is-a-verb | goutte | Ne [jetez] pas l'appareil.

own-word-is-a-verb-here | écran | Il [affiche] la date.
"""

VERBS = """
elision | écraser | Ne [broyez] pas les gélules. | N'écrasez pas les gélules.

elision-undone | contrôler | Pensez à la vanne avant d'[ouvrir].
| Pensez à la vanne avant de contrôler.

hidden-pronoun | jeter | Il faut l'[éliminer]. | Il faut le jeter. | Il faut la jeter.

yer | employer | Le logiciel [utilise] un cache. | Le logiciel emploie un cache.

eler | appeler | Ils [contacteront] le médecin. | Ils appelleront le médecin.

cer | lancer | En [démarrant] le test. | En lançant le test.

indre | éteindre | [Arrêtez] la lampe. | Éteignez la lampe.

unlisted | paramétrer | Il [règle] la pompe. | Il paramètre la pompe.

subjunctive | éteindre | Il faut qu'il [coupe] le son. | Il faut qu'il éteint le son.
| Il faut qu'il éteigne le son.

participle | ouvrir | Les vannes sont [fermées]. | Les vannes sont ouvertes.

imperative-pronoun | se connecter | [Entrez] ici. | Connectez-vous ici.

negated-pronoun | se connecter | N'[entrez] pas ici. | Ne vous connectez pas ici.

infinitive-pronoun | se connecter | Vous devez [entrer] ici. | Vous devez vous connecter ici.

third-person-pronoun | s'arrêter | Le moteur ne [stoppe] pas. | Le moteur ne s'arrête pas.

to-etre | s'arrêter | La pompe a [stoppé]. | La pompe s'est arrêtée.

to-avoir | fonctionner | La pompe s'est [activée]. | La pompe a fonctionné.

pronoun-dropped | apparaître | Un message s'[affiche]. | Un message apparaît.

pronoun-in-doubt | ouvrir | Un menu s'[affiche]. | Un menu s'ouvre. | Un menu ouvre.

verb-and-noun-out | se connecter | [Ouvrez] une [session] ici. | Connectez-vous ici.

for-an-adjective | activer | Les options sont [valides]. | Les options sont activées.

phrase-in | mettre à jour | N'[actualisez] pas le pilote. | Ne mettez pas à jour le pilote.

phrase-out | actualiser | Ne [mettez] pas le pilote à [jour]. | N'actualisez pas le pilote.

stem-completed | mettre à jour | [Mettez] le pilote. | Mettez à jour le pilote.

preposition-in | appuyer sur | [Pressez] le bouton. | Appuyez sur le bouton.

preposition-contracted | accéder à | [Ouvrez] le menu. | Accédez au menu.

preposition-out | presser | [Appuyez] sur le bouton. | Pressez le bouton.

preposition-of-an-infinitive | autoriser | Cela vous [permet] d'imprimer.
| Cela vous autorise à imprimer.

person-and-infinitive | autoriser | Cela [permet] au patient de sortir.
| Cela autorise le patient à sortir.

person-and-thing | signaler | [Informez] le médecin de toute allergie.
| Signalez au médecin toute allergie.

goal | verser | [Ajoutez] la poudre à l'eau. | Versez la poudre dans l'eau.

partitive-object | conduire à | Cela [cause] des nausées. | Cela conduit à des nausées.

only | se servir de | N'[utilisez] que de l'eau. | Ne vous servez que d'eau.

list-of-objects | se servir de | [Utilisez] un linge ou une éponge.
| Servez-vous d'un linge ou d'une éponge.

object-and-new-clause | accéder à | [Ouvrez] le menu et la liste apparaît.
| Accédez au menu et la liste apparaît.

object-pronoun-en | se servir de | Ne l'[utilisez] pas. | Ne vous en servez pas.

object-pronoun-y | se conformer à | [Suivez]-les. | Conformez-vous-y.

clause-without-pronoun | vérifier | [Assurez]-vous que tout va. | Vérifiez que tout va.

needs-a-pronoun | afficher | Un message [apparaît]. | Un message s'affiche.

set-phrase-with-object | nécessiter | Il [a] [besoin] d'une pile. | Il nécessite une pile.

noun-with-its-object | vérifier | [Effectuez] un [contrôle] du filtre. | Vérifiez le filtre.

time-is-no-object | patienter | [Attendez] cinq minutes. | Patientez cinq minutes.

object-after-a-manner | se défaire de | [Jetez] en toute sécurité les gants.
| Défaites-vous en toute sécurité des gants.

before-a-name | opter pour | [Choisissez] Outils. | Optez pour Outils.

no-place-for-the-object | patienter | [Attendez] le signal.

no-place-for-the-infinitive | interrompre | [Cessez] de boire.

passive-to-active | survenir | Des effets ont été [observés]. | Des effets sont survenus.

passive-after-a-modal | survenir | Il peut être [observé]. | Il peut survenir.

passive-to-reflexive | se produire | Aucune fuite n'est [observée]. | Aucune fuite ne se produit.
| Aucune fuite n'est produite.

passive-with-an-agent | survenir | Des effets ont été [observés] par le médecin.

to-the-subjunctive | veiller à | [Vérifiez] qu'il est sec. | Veillez à ce qu'il soit sec.

to-the-indicative | vérifier | [Veillez] à ce qu'il soit sec. | Vérifiez qu'il est sec.

order-like-a-participle | signaler | [Dites] au médecin que tout va.
| Signalez au médecin que tout va.

en-to-le | signaler | Veuillez en [aviser] votre médecin. | Veuillez le signaler à votre médecin.

converse | administrer | Ils ont [reçu] une dose.

auxiliary-without-an-object | descendre | La fièvre a [diminué]. | La fièvre est descendue.

in-exchange | échanger | [Remplacez] le tube par un autre. | Échangez le tube contre un autre.

noun-in-ée | pénétrer | Évitez l'[entrée] d'eau. | Évitez la pénétration d'eau.

noun-for-an-infinitive | interrompre | [Cessez] de prendre le sirop.
| Interrompez la prise du sirop.

noun-for-an-infinitive-elided | poursuivre | [Continuez] à utiliser Aclasta.
| Poursuivez l'utilisation d'Aclasta.

two-infinitives | interrompre | [Cessez] de prendre le sirop et de conduire.

repeated-preposition | s'adresser à | [Communiquez] avec un médecin ou le dentiste.
| Adressez-vous à un médecin ou au dentiste.

pronoun-for-a-person | téléphoner à | [Appelez]-le.

shared-object-without-its-preposition | enfoncer | [Appuyez] et maintenez le bouton.
| Enfoncez et maintenez le bouton.

object-after-a-person | interroger | [Demandez] au médecin des conseils.

literal-object | restituer | Elle [retourne] 12abc. | Elle restitue 12abc.

thing-beside-a-person | prévenir | [Dites]-le à votre médecin. | Prévenez-en votre médecin.

two-clauses | veiller à | [Vérifiez] qu'il est sec et qu'il tient.

infinitive-after-two-people | interroger | [Demandez] au médecin ou à votre infirmière de venir.

object-after-two-people | signaler | [Informez] votre médecin ou votre dentiste de tout effet.
| Signalez à votre médecin ou à votre dentiste tout effet.

negation-of-the-term | penser à | [N'][oubliez] [pas] de fermer. | Pensez à fermer.

negation-of-the-term-reflexive | se souvenir de | [N'][oubliez] [pas] le code.
| Souvenez-vous du code.

negation-before-an-infinitive | penser à | [Ne] [pas] [oublier] de fermer. | Penser à fermer.

no-passive-with-a-preposition | se servir de | Le gel est [utilisé] le soir.

no-article-for-the-object | présenter | Il [souffre] de diabète.

shared-object | accéder à | [Ouvrez] et lavez le bac.

object-in-a-relative | se servir de | Le stylo que vous [utilisez] fuit.

nothing-after-the-preposition | accéder à | Le menu s'[ouvre].

half-a-set-phrase | ingérer | [Prenez] soin de la plaie.

attribute-of-its-noun | vérifier | [Effectuez] un [contrôle] visuel.

double-negation | penser à | N'[oubliez] pas de fermer.

negation-with-a-phrase | mettre fin à | Ne [cessez] pas le régime. | Ne mettez pas fin au régime.

negation-kept | omettre | N'[oubliez] pas la dose. | N'omettez pas la dose.

nominalisation | nettoyer | Après la [purification], séchez. | Après le nettoyage, séchez.
| Après le nettoiement, séchez.

own-word-is-a-noun | afficher | Lisez la [commande].
"""

ADJECTIVES = """
gender-from-noun | sec | Sur une peau [propre]. | Sur une peau sèche.

predicate | défectueux | Les piles sont [vides]. | Les piles sont défectueuses.

plural | local | Les fichiers [internes]. | Les fichiers locaux.

to-the-front | nouveau | Ouvrez l'onglet [vierge]. | Ouvrez le nouvel onglet.

to-the-back | neuf | Prenez cette [nouvelle] aiguille. | Prenez cette aiguille neuve.

to-the-back-elided | neuf | Le [nouvel] écran luit. | L'écran neuf luit.

des-to-de | nouveau | Mettez des gants [neufs]. | Mettez de nouveaux gants.

first-word | neuf | [Nouveau] fichier | Fichier neuf

phrase | prêt à l'emploi | Les seringues sont [pleines]. | Les seringues sont prêtes à l'emploi.

for-a-complement | électrique | Une panne de [courant]. | Une panne électrique.

participle-of-a-tense | initial | Après l'avoir [ouverte], lavez-la.

for-a-whole-phrase | jetable | Des seringues [à] [usage] [unique]. | Des seringues jetables.

its-preposition | apte | Elle est [capable] de lire. | Elle est apte à lire.

no-place-for-the-complement | normal | Elle est [similaire] à la nôtre.

negative-for-two-words | rare | Ces effets sont peu [fréquents]. | Ces effets sont rares.

double-negation | indisponible | La page n'est pas [accessible].

own-word-is-a-noun | malade | Le [médecin] attend.
"""


@pytest.mark.parametrize(("term", "draft", "expected"), table(NOUNS))
def test_nouns(term, draft, expected):
    assert substituted(Lexeme(term, "noun"), draft) == expected


@pytest.mark.parametrize(("term", "draft", "expected"), table(VERBS))
def test_verbs(term, draft, expected):
    assert substituted(Lexeme(term, "verb"), draft) == expected


@pytest.mark.parametrize(("term", "draft", "expected"), table(ADJECTIVES))
def test_adjectives(term, draft, expected):
    assert substituted(Lexeme(term, "adjective"), draft) == expected


@pytest.mark.parametrize("draft", ["Agitez [doucement].", "Agitez avec [douceur]."])
def test_adverbs(draft):
    assert substituted(Lexeme("lentement"), draft) == ["Agitez lentement."]


def test_a_given_gender_decides():
    lexeme = Lexeme("IRM", gender="feminine")
    assert substituted(lexeme, "Un [examen] complet.") == ["Une IRM complète."]


def test_an_adjective_that_merely_looks_ahead_to_the_noun_stays():
    text, adjective, noun = "Les nouvelles vis.", Span(4, 13), Span(14, 17)
    slot = Slot(text, (noun, adjective), lambda span: 0.9 if span == noun else 0.55, True)
    (edits,) = GRAMMAR.substitutions(Lexeme("boulon"), slot)
    assert Rewrite(text, edits).text == "Les nouveaux boulons."


def test_a_taken_word_is_not_replaced():
    assert substituted(Lexeme("fiole"), "Le [flacon].", taken=(Span(3, 9),)) == []


def test_no_word_is_put_inside_another_term():
    draft, taken = "Un [nouveau] mot de passe.", (Span(11, 23),)
    assert substituted(Lexeme("récent"), draft, taken=taken) == ["Un mot de passe récent."]


@pytest.mark.parametrize(
    ("term", "text", "own", "edit"),
    [
        pytest.param("neuf", "Une nouvelle pile.", Span(4, 12), "pile neuve", id="to-the-back"),
        pytest.param("nouveau", "Une pile usée.", Span(9, 13), "nouvelle pile", id="to-the-front"),
    ],
)
def test_a_moved_adjective_is_in_the_edit_of_the_word_that_it_replaces(term, text, own, edit):
    slot = Slot(text, (own,), lambda span: float(span == own), False)
    (edits,) = GRAMMAR.substitutions(Lexeme(term, "adjective"), slot)
    assert [(one.span.contains(own), one.text.strip()) for one in edits] == [(True, edit)]
