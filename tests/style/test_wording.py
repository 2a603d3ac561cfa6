"""Address and instructions, changed by the grammar alone."""

from dataclasses import replace

import pytest

from kdmt.languages import get_language
from kdmt.languages.style.guide import Style
from kdmt.text.edits import Rewrite
from kdmt.verify import Verdict, read_source
from kdmt.verify.style import breach_of


def rows(table):
    return [tuple(map(str.strip, line.split("|"))) for line in table.strip().splitlines()]


def styled(language, source, text, rule, wanted):
    read = read_source(source, get_language("en"), get_language(language))
    breach = breach_of(rule, replace(read, style=Style(**{rule: wanted})), text, Verdict())
    return Rewrite(text, breach.ways[0]).text if breach else text


ADDRESS = rows("""
de | Take your tablet. | Nehmen Sie Ihre Tablette ein. | Nimm deine Tablette ein.
de | Be careful. | Seien Sie vorsichtig. | Sei vorsichtig.
de | You must not drive. | Sie dürfen nicht fahren. | Du darfst nicht fahren.
de | Were you ill? | Waren Sie krank? | Warst du krank?
de | You should rest. | Sie sollten sich ausruhen. | Du solltest dich ausruhen.
de | Wash your hands. | Waschen Sie sich die Hände. | Wasche dir die Hände.
de | It helps you. | Es hilft Ihnen. | Es hilft dir.
de | The doctors will examine you. | Die Ärzte werden Sie untersuchen. | Die Ärzte werden dich untersuchen.
de | This is for you. | Das ist für Sie. | Das ist für dich.
de | If you are pregnant or nursing, ask. | Wenn Sie schwanger sind oder stillen, fragen Sie. | Wenn du schwanger bist oder stillst, frage.
de | If you want to open or save it, click OK. | Wenn Sie es öffnen oder speichern wollen, klicken Sie OK. | Wenn du es öffnen oder speichern willst, klicke OK.
de | If you have a fever or pains occur, call. | Wenn Sie Fieber haben oder Schmerzen auftreten, rufen Sie an. | Wenn du Fieber hast oder Schmerzen auftreten, rufe an.
de | You can open and save it. | Sie können es öffnen und speichern. | Du kannst es öffnen und speichern.
de | They are white. | Sie sind weiß. | Sie sind weiß.
de | Their colour is white. | Ihre Farbe ist weiß. | Ihre Farbe ist weiß.
de | Take them if they are white. | Nehmen Sie sie, wenn sie weiß sind. | Nimm sie, wenn sie weiß sind.
fr | Take your tablet. | Prenez votre comprimé. | Prends ton comprimé.
fr | Do not worry about your dose. | Ne vous inquiétez pas de votre dose. | Ne t'inquiète pas de ta dose.
fr | Make sure of it. | Assurez-vous de cela. | Assure-toi de cela.
fr | Do you have your needles? | Avez-vous vos aiguilles ? | As-tu tes aiguilles ?
fr | It helps you with your needle. | Il vous aide avec votre aiguille. | Il t'aide avec ton aiguille.
fr | It is for you. | Il est pour vous. | Il est pour toi.
fr | You have washed. | Vous vous êtes lavé. | Tu t'es lavé.
fr | You must be sure. | Il faut que vous soyez sûr. | Il faut que tu sois sûr.
fr | The appointment is today. | Le rendez-vous est aujourd'hui. | Le rendez-vous est aujourd'hui.
fr | The tone is low. | Le ton est bas. | Le ton est bas.
""")  # noqa: E501


@pytest.mark.parametrize(("language", "source", "formal", "informal"), ADDRESS)
def test_address_in_both_directions(language, source, formal, informal):
    assert styled(language, source, formal, "address", "informal") == informal
    assert styled(language, source, informal, "address", "formal") == formal
    assert styled(language, source, formal, "address", "formal") == formal
    assert styled(language, source, informal, "address", "informal") == informal


@pytest.mark.parametrize(
    ("language", "source", "formal", "informal"),
    rows("""
de | Are you guys ready? | Sind Sie bereit? | Seid ihr bereit?
de | DO NOT OPEN THE COVER. | ÖFFNEN SIE DIE ABDECKUNG NICHT. | ÖFFNE DIE ABDECKUNG NICHT.
fr | Please read it. | Veuillez le lire. | Lis-le.
fr | Are you ready? | Êtes-vous prêts ? | Es-tu prêt ?
fr | Are you guys ready? | Êtes-vous prêts ? | Êtes-vous prêts ?
fr | Talk about it. | Parlez-en. | Parles-en.
"""),
)
def test_address_that_has_no_way_back(language, source, formal, informal):
    assert styled(language, source, formal, "address", "informal") == informal


INSTRUCTIONS = rows("""
de | Do not take the tablet. | Nehmen Sie die Tablette nicht ein. | Die Tablette nicht einnehmen.
de | Click OK. | Klicken Sie auf OK. | Auf OK klicken.
de | Open the lid and remove the filter. | Öffnen Sie den Deckel und entfernen Sie den Filter. | Den Deckel öffnen und den Filter entfernen.
de | If it leaks, close the valve. | Wenn es leckt, schließen Sie das Ventil. | Wenn es leckt, das Ventil schließen.
de | Select the cell that is empty. | Wählen Sie die Zelle, die leer ist. | Die Zelle wählen, die leer ist.
de | Let the skin dry. | Lassen Sie die Haut trocknen. | Die Haut trocknen lassen.
de | Please close the door. | Bitte schließen Sie die Tür. | Bitte die Tür schließen.
de | Enter optional text. | Geben Sie optionale Texte ein. | Optionale Texte eingeben.
fr | Drag the slide. | Faites glisser la diapositive. | Faire glisser la diapositive.
de | Shake it. | Schütteln Sie es gut. | Gut schütteln.
de | You can open the file and save it. | Sie können die Datei öffnen und speichern. | Sie können die Datei öffnen und speichern.
de | Save file | Datei speichern | Datei speichern
de | Refer to the leaflet. | Mehr dazu finden Sie in der Beilage. | Mehr dazu finden Sie in der Beilage.
fr | Take one tablet. | Prenez un comprimé. | Prendre un comprimé.
fr | Do not open it. | Ne l'ouvrez pas. | Ne pas l'ouvrir.
fr | Take it with water. | Prenez-le avec de l'eau. | Le prendre avec de l'eau.
fr | Make sure that you wash. | Assurez-vous de vous laver. | S'assurer de se laver.
fr | Never use it. | N'utilisez jamais le stylo. | Ne jamais utiliser le stylo.
fr | Open the lid and remove the filter. | Ouvrez le couvercle et retirez le filtre. | Ouvrir le couvercle et retirer le filtre.
fr | To open or close it, press the key. | Pour ouvrir ou fermer, appuyez sur la touche. | Pour ouvrir ou fermer, appuyer sur la touche.
fr | Choose Table - Insert - Columns. | Choisissez Tableau - Insérer - Colonnes. | Choisir Tableau - Insérer - Colonnes.
fr | If you are ill or nursing, ask. | Si vous êtes malade ou allaitez, demandez. | Si vous êtes malade ou allaitez, demander.
fr | Smoking is harmful. | Fumer est nocif. | Fumer est nocif.
fr | See section 4. | Voir rubrique 4. | Voir rubrique 4.
""")  # noqa: E501


@pytest.mark.parametrize(("language", "source", "imperative", "infinitive"), INSTRUCTIONS)
def test_instructions_in_both_directions(language, source, imperative, infinitive):
    assert styled(language, source, imperative, "instructions", "infinitive") == infinitive
    assert styled(language, source, infinitive, "instructions", "imperative") == imperative
    assert styled(language, source, imperative, "instructions", "imperative") == imperative


def test_a_german_notice_stays_an_infinitive_unless_the_imperative_is_asked_for():
    pair = "de", "Do not freeze.", "Nicht einfrieren."
    assert styled(*pair, "instructions", None) == "Nicht einfrieren."
    assert styled(*pair, "instructions", "imperative") == "Frieren Sie es nicht ein."
    pair = "de", "Do not use in dogs.", "Verwenden Sie nicht bei Hunden."
    assert styled(*pair, "instructions", "imperative") == "Verwenden Sie es nicht bei Hunden."
    pair = "de", "Store in a dry place.", "Lagern Sie an einem trockenen Ort."
    assert styled(*pair, "instructions", "imperative") == "Lagern Sie es an einem trockenen Ort."


def test_a_verb_does_not_move_into_the_next_command():
    pair = "de", "Keep it cold Do not shake it.", "Lagern Sie Milch kühl Schütteln Sie Milch nie."
    assert "Milch kühl lagern Schütteln Sie" in styled(*pair, "instructions", "infinitive")


@pytest.mark.parametrize(
    ("source", "commands"),
    [
        ("Do not take it, and tell your doctor.", ["Do not take", "tell"]),
        ("If you are pregnant, think you may be or are nursing, tell your doctor.", ["tell"]),
        ("If you miss a dose, take it and call us.", ["take", "call"]),
        ("You enter the data and apply a format.", []),
        ("Rare side effects: affect 1 user in 1,000.", []),
        ("Choose Table - Insert - Columns.", ["Choose"]),
        ("Use it to sort, store and filter data.", ["Use"]),
        ("Tell us if you start or stop taking it.", ["Tell"]),
        ("Use the key to open the door.", ["Use"]),
    ],
)
def test_the_commands_of_an_english_sentence(source, commands):
    found = get_language("en").syntax.addressee(source).words.get("command", ())
    assert [span.of(source) for span in found] == commands
