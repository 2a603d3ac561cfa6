"""The terminology graph: its files, its index, and finding its terms in text."""

from kdmt.knowledge.builtin.mentions import Mention, get_knowledge
from kdmt.knowledge.concepts import Concept, Relation, Term
from kdmt.knowledge.graph import TermGraph
from kdmt.knowledge.matching.glossary import Glossary
from kdmt.knowledge.matching.match import InlineTerm, PassedOver, SentenceTerms, TermMatch

__all__ = [
    "Concept",
    "Glossary",
    "InlineTerm",
    "Mention",
    "PassedOver",
    "Relation",
    "SentenceTerms",
    "Term",
    "TermGraph",
    "TermMatch",
    "get_knowledge",
]
