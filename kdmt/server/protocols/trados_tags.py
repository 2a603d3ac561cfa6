"""A reply for Trados in which tags have changed places.

Its plugin fills the words for tags in source order, which would exchange their contents. Given none
of these words, it puts each tag before the target token that the next source token is aligned with.
"""

from kdmt.server.markup import MOVED_TAG, TAG_WORD


def moved_tags(source: str, translation: str) -> tuple[list[str], list[str], list[tuple[int, int]]]:
    """The source's tokens, the translation's, and the pairs that place each tag."""
    words: list[str] = []
    following = {}  # for each tag's offset in the source, the source token after it
    done = 0
    for tag in TAG_WORD.finditer(source):
        words += filter(None, [source[done : tag.start()]])
        following[tag.start("name")], done = len(words), tag.end()
    words += filter(None, [source[done:]])

    tokens: list[str] = []
    places: dict[int, int] = {}
    for index, part in enumerate(MOVED_TAG.split(translation)):
        if index % 2:
            places.setdefault(following[int(part)], len(tokens))
        elif part:
            tokens.append(part)
    # The plugin drops a tag that no token follows.
    return words, tokens + [" "] * (len(tokens) in places.values()), sorted(places.items())
