"""How a French source sentence uses a word that can be a noun or a verb: "la porte", "il porte"."""

from kdmt.languages.fr.syntax import tagging
from kdmt.languages.fr.syntax.sentence import sentence as parse
from kdmt.languages.syntax import Shares, Syntax
from kdmt.languages.tables import any_word, word_set
from kdmt.text.spans import Span


class FrenchSyntax(Syntax):
    openers = word_set("le la les l un une")
    general_verbs = word_set("être avoir faire aller venir donner mettre prendre laisser")
    # Model-written.
    idioms = any_word(
        "en (?:aucun |tout )?cas|dans ce cas|le cas échéant|par (?:exemple|rapport)|à l['’]aide"
        "|au (?:cours|lieu|niveau|moyen|bout) d(?:es?|u)?|en (?:raison|fonction|place|effet|cours)"
        "|à (?:partir|cause|jour|la fois|travers)|(?:hors de|à) (?:la )?portée|de (?:façon|manière)"
    )

    def uses(self, sentence: str, span: Span) -> Shares:
        s = parse(sentence).around(span)
        tokens = s.whole_tokens(span)
        if len(tokens) != 1 or not (s[at := tokens[0]].persons and s[at].nouns):
            return {}
        if tagging.is_finite(s, at):
            return {"verb": 1.0}
        return {"noun": 1.0, "adjective": 1.0} if tagging.is_noun(s, at) else {}
