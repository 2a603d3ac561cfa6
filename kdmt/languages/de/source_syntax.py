"""How a German source sentence uses a word. Its capitals already tell a noun from a verb."""

from kdmt.languages.de.lexicon import adjectives, verbs
from kdmt.languages.de.lexicon.declension import CONTRACTIONS, DETERMINERS
from kdmt.languages.de.syntax import clauses
from kdmt.languages.de.syntax.tokens import opens_sentence, tokenize
from kdmt.languages.syntax import Shares, Syntax
from kdmt.languages.tables import any_word, word_set
from kdmt.text.spans import Span


class GermanSyntax(Syntax):
    particles = verbs.PARTICLES
    openers = word_set("der die das ein eine zu")
    general_verbs = word_set("sein haben machen tun gehen kommen geben nehmen lassen bringen")
    # Model-written.
    idioms = any_word(
        "auf (?:keinen|jeden) Fall|i[mn] (?:diesem |jedem |keinem )?Falle?|zum (?:Beispiel|Teil)"
        "|in der (?:Regel|Lage)|zur Verfügung|mit Hilfe|auf Grund|an Stelle|im (?:Rahmen|Laufe)"
        "|in (?:Ordnung|Bezug auf|Frage|Kraft)|unter (?:keinen )?Umständen|von Zeit zu Zeit"
    )

    def uses(self, sentence: str, span: Span) -> Shares:
        tokens = tokenize(sentence)
        at = tokens.index(span.start)
        if tokens[at].span != span or span.of(sentence).isupper():
            return {}
        if tokens[at].is_noun:
            return {} if opens_sentence(tokens.row, at) else {"noun": 1.0}
        return {"verb": 1.0} if tokens[at + 1].word == "sie" and span.of(sentence).istitle() else {}

    def capital_names(self, sentence: str, span: Span) -> bool:
        """In "auf Schließen klicken", but not in "das Schließen des Ventils"."""
        tokens = tokenize(sentence)
        before = tokens[tokens.index(span.start) - 1].word
        is_article = before in DETERMINERS or before in CONTRACTIONS
        return not (is_article or (before.islower() and adjectives.ending_of(before)))

    def idiom(self, sentence: str, span: Span, is_verb: bool) -> str | None:
        particle = self.particle(sentence, span) if is_verb else None
        if particle:
            return f"{span.of(sentence)} … {particle.of(sentence)}"
        return super().idiom(sentence, span, is_verb)

    def particle(self, sentence: str, verb: Span) -> Span | None:
        tokens = tokenize(sentence)
        at = tokens.index(verb.start)
        clause = clauses.clause_of(tokens, at)
        if tokens[at].span != verb or not clauses.is_fronted(tokens, clause, at):
            return None
        found = clauses.particle_of(tokens, clause, at)
        return None if found is None else tokens[found].span

    def with_particle(self, verb: str, particle: str) -> str:
        return particle + verb
