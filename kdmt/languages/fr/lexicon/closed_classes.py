"""The words that make a sentence's frame, in lower case. The tables are model-written."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = _words(
    """à de d' en dans sur sous par pour avec sans chez vers entre contre avant après pendant depuis
    selon via dès hors parmi malgré durant envers jusqu' jusque sauf devant derrière voici voilà"""
)
COORDINATORS = _words("et ou mais puis ni voire /")
SUBORDINATORS = _words(
    "que qu' si lorsque lorsqu' quand puisque puisqu' quoique quoiqu' car dont où qui comme"
)
STOPS = _words(". ! ? : ; … • – — -") | {""}
SUBJECTS = {"je": "1s", "j'": "1s", "tu": "2s", "nous": "1p", "vous": "2p", "ils": "3p"}
SUBJECTS |= {"elles": "3p"} | dict.fromkeys("il elle on c' cela ceci ça".split(), "3s")
REFLEXIVES = {"1s": "me", "2s": "te", "3s": "se", "1p": "nous", "2p": "vous", "3p": "se"}
DEMONSTRATIVES = ("celui", "celle", "ceux")  # as beginnings: "celles-ci"
ONE_OF = _words("un une chacun chacune aucun aucune")
NE = _words("ne n'")
OBJECTS = _words("le la les l'")
ONLY_REFLEXIVES = _words("se s' me m' te t'")
CLITICS = NE | OBJECTS | ONLY_REFLEXIVES | _words("y en lui leur")
NEGATIONS = _words("pas plus jamais point guère rien")
DEGREES = _words("très plus moins trop assez aussi si peu non mieux")
ADVERBS = (
    (NEGATIONS - {"point"})
    | DEGREES
    | _words(
        "bien mal déjà toujours encore alors donc ainsi ensuite souvent parfois comment pourquoi"
    )
)
TENS = _words("vingt trente quarante cinquante soixante")
NUMERALS = TENS | _words(
    "deux trois quatre cinq six sept huit dix onze douze treize quatorze quinze seize cent mille"
)

MODALS = _words("devoir pouvoir falloir vouloir")
COPULAS = _words("être devenir redevenir rester demeurer sembler paraître apparaître avérer")
# Verbs that leave their meaning to the next word, as in "mettre en marche".
LIGHT_VERBS = _words("mettre remettre prendre faire tenir rendre avoir donner porter prêter")
# Verbs whose object comes with "de" or "à".
INDIRECT = _words(
    """aller appartenir bénéficier consister correspondre découler dépendre disposer participer
    permettre provenir répondre ressembler résulter servir souffrir venir viser"""
)
# Forms of the auxiliaries that are also nouns, though hardly ever in a text.
AUXILIARY_FORMS = _words("a as est été être avoir avions doit soit sommes")

# Adjectives that go before their noun, and those that may.
PRENOMINAL = _words(
    """autre beau bon grand gros jeune joli mauvais meilleur même moindre nouveau petit premier
    second tel vieux nombreux"""
)
EITHER_SIDE = _words(
    """ancien dernier prochain seul long court bref faible fort léger haut bas large simple double
    triple principal différent divers grave important éventuel propre vrai faux véritable unique
    multiple précédent présent futur plein certain excellent rare fin mince vaste sérieux sévère
    possible parfait pur libre proche récent étroit énorme lourd profond net pire puissant strict
    total extrême relatif réel rapide lent juste égal quelconque actuel abondant fréquent précieux
    violent vif doux épais dit demi"""
)

# Adjectives that only say "of" a part of the body, and the nouns with which they make a name.
ANATOMICAL = _words(
    """abdominal artériel articulaire auriculaire biliaire bronchique buccal cardiaque cérébral
    cutané dentaire dorsal gastrique hépatique intestinal mammaire musculaire nasal nerveux oculaire
    osseux pancréatique prostatique pulmonaire rénal sanguin thoracique thyroïdien utérin vaginal
    vasculaire veineux vésical"""
)
NAMED_BY_ADJECTIVE = _words(
    """accident clairance colique crise débit embolie éruption fréquence groupe
    hypertension insuffisance pression stimulateur système tension vaisseau voie"""
)

# Nouns of quantity, whose verb may agree with what they count.
COLLECTIVES = _words(
    "plupart majorité minorité moitié tiers quart partie nombre total ensemble série"
)
TIMES = _words("fois seconde minute heure instant moment peu jour semaine mois an matin soir nuit")
PEOPLE = _words(
    """médecin docteur pharmacien infirmier infirmière dentiste vétérinaire chirurgien spécialiste
    professionnel personnel patient malade enfant personne utilisateur administrateur opérateur
    technicien électricien fabricant fournisseur revendeur client responsable service équipe
    soignant prescripteur usager prestataire installateur ingénieur mécanicien parent proche"""
)
# Prepositions and adverbs of several words, whose noun cannot be exchanged.
LOCUTIONS = tuple(
    tuple(phrase.replace("'", "' ").split())
    for phrase in """à l'aide, au moyen, à partir, à cause, à propos, à travers, à côté, à la fois,
    à la main, à la place, à l'intérieur, à l'extérieur, à jeun, à fond, à l'avance, au cours,
    au lieu, au moins, au minimum, au maximum, à l'abri, le long,
    au besoin, au préalable, au fur, en cas, en fonction, en raison, en vue,
    en cours, en même temps, de temps en temps, par rapport, par exemple, par conséquent,
    à plusieurs reprises, à quelques reprises,
    à nouveau, de nouveau, d'abord, en général, de préférence, de plus, par la suite""".split(",")
)
