"""A program's messages, whose variants are chosen by a number or a word: ICU, Java, gettext."""
