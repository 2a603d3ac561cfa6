"""Gender and number of Spanish nouns and adjectives, which their endings mostly tell."""

import re

from kdmt.languages.grammar import Gender
from kdmt.languages.tables import word_set
from kdmt.text.folding import without_accents

_MASCULINE = word_set(
    """día mapa planeta sofá pesticida aroma clima coma diagrama dilema drama edema eccema
    enema eritema esquema idioma lema plasma poema prisma problema programa síntoma sistema tema
    trauma diafragma avión camión análisis énfasis paréntesis pie aceite nombre cable tanque
    paquete parche diente soporte informe error motor color valor dolor"""
)
_FEMININE = word_set(
    """mano foto moto radio dosis crisis tos piel sal señal red pared luz nariz raíz vez matriz
    cicatriz imagen sangre fiebre llave clave parte fuente gente mente muerte leche noche carne base
    fase clase serie superficie corriente nube calle tarde gripe flor labor ley interfaz salud"""
)
_RULES: tuple[tuple[re.Pattern[str], Gender | None], ...] = (
    (re.compile("ista$"), None),  # a person of either gender
    (re.compile(r"(?:\w{3}oma|grama|o|aje|or|ón(?<![csx]ión)(?<![gnt]ión))$"), "masculine"),
    (re.compile("(?:a|[csxgnt]ión|[dt]ad|tud|umbre|itis|osis|ez)$"), "feminine"),
)
# Feminine, but with "el" and "un", since they begin with a stressed "a".
STRESSED_A = re.compile(r"h?á\w+|agua|aula|ala|alma|arma|asma|ancla|alta|asa|hacha|hambre|haba")
_STRESSED = dict(zip("aeiou", "áéíóú", strict=True))


def gender_of(noun: str) -> Gender | None:
    if noun in _MASCULINE or noun in _FEMININE:
        return "masculine" if noun in _MASCULINE else "feminine"
    return next((gender for rule, gender in _RULES if rule.search(noun)), None)


def plural_of(word: str) -> str:
    if re.search("[aeiouáéó]$", word):
        return word + "s"
    if word.endswith("z"):
        return word[:-1] + "ces"
    if stressed := re.search("[áéíóú][ns]$", word):  # "reacción", "reacciones"
        return word[:-2] + without_accents(stressed[0]) + "es"
    syllables = list(re.finditer("[aeiouáéíóú]+", word))
    if word[-1] in "sx" and syllables[1:]:  # "dosis"
        return word
    if word.endswith("en") and syllables[1:]:  # "imagen", "imágenes"
        at = syllables[-2].end() - 1
        word = word[:at] + _STRESSED.get(word[at], word[at]) + word[at + 1 :]
    return word + ("es" if word[-1] in "dijlnrsuxyíú" else "s")


def agreeing(adjective: str, gender: Gender) -> str:
    """One that ends in -o or -a, in its own number."""
    return re.sub("[oa](?=s?$)", "o" if gender == "masculine" else "a", adjective)
