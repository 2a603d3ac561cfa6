"""Setting all translations of a document, and finding those that cannot be set well."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from kdmt.documents.document import Fault, Result
from kdmt.documents.pdf.fitting import Setting, fit, wrap
from kdmt.documents.pdf.fonts import Fonts
from kdmt.documents.pdf.frames import Flow, Frame
from kdmt.documents.pdf.layout import Layout
from kdmt.documents.pdf.words import Measure, Word

_LEAST_SCALE = 0.7
_LEAST_SIZE = 5.0  # points


class Typesetter:
    """It keeps its last work, so that one corrected sentence costs only its own flow."""

    def __init__(self, layout: Layout, language: str) -> None:
        self.measure = Measure(Fonts(language), language)
        self._paragraphs, self._flows = layout.paragraphs, layout.flows
        frames = {frame.block: frame for flow in layout.flows for frame in flow.frames}
        self._frames = [[frames[block] for block in one.blocks] for one in layout.paragraphs]
        self._owners = {frame: at for at, own in enumerate(self._frames) for frame in own}
        self._words: dict[int, tuple[Result, list[Word]]] = {}
        self._fitted: dict[Flow, tuple[list[Sequence[Word]], list[Setting]]] = {}

    def settings(self, results: Sequence[Result]) -> list[Setting]:
        """A flow in which nothing has changed is left as it is."""
        texts: dict[Frame, Sequence[Word]] = {}
        sequels = dict(pair for own in self._frames for pair in pairwise(own))
        changed = set()
        for index, (paragraph, frames) in enumerate(
            zip(self._paragraphs, self._frames, strict=True)
        ):
            result = results[index]
            texts |= _shared_out(self._words_of(index, result), frames)
            if result.changes(paragraph.markup.unit) or frames[1:]:
                changed.update(frames)
        settings: list[Setting] = []
        for flow in self._flows:
            if changed.isdisjoint(flow.frames):
                continue
            for setting in self._fit(flow, texts):
                if sequel := sequels.get(setting.frame):
                    is_later = sequel in texts and sequel not in flow.frames
                    setting = self._filled(setting, sequel, texts) if is_later else setting
                settings.append(setting)
            for frame in flow.frames:
                del texts[frame]
        return settings

    def faults(self, results: Sequence[Result]) -> Iterator[Fault]:
        smallest: dict[int, Setting] = {}
        for setting in self.settings(results):
            index = self._owners[setting.frame]
            if setting.scale < smallest.setdefault(index, setting).scale:
                smallest[index] = setting
        for index, setting in smallest.items():
            size = setting.frame.block.size * setting.scale
            if setting.scale < _LEAST_SCALE or (size < _LEAST_SIZE and setting.scale < 0.9):
                message = f"does not fit its place on page {setting.frame.block.page}"
                yield Fault(index, f"{message}, and is shrunk to {size:.1f} pt", size < _LEAST_SIZE)
            runs = (run for word in self._words[index][1] for run in word.runs)
            text = "".join(run.text for run in runs if not run.originals)
            if lacking := self.measure.fonts.lacks(text):
                names = ", ".join(f"U+{ord(character):04X}" for character in lacking[:5])
                yield Fault(index, f"no installed font has {names}, so a box is drawn", True)

    def _words_of(self, index: int, result: Result) -> list[Word]:
        result = replace(result, notes=())
        known = self._words.get(index)
        if not known or known[0] != result:
            known = result, self.measure.words(self._paragraphs[index].runs(result))
            self._words[index] = known
        return known[1]

    def _fit(self, flow: Flow, texts: dict[Frame, Sequence[Word]]) -> list[Setting]:
        own, known = [texts[frame] for frame in flow.frames], self._fitted.get(flow)
        if not known or known[0] != own:
            known = self._fitted[flow] = own, fit(flow, texts, self.measure)
        return known[1]

    def _filled(
        self, setting: Setting, sequel: Frame, texts: dict[Frame, Sequence[Word]]
    ) -> Setting:
        """A paragraph that goes on elsewhere has no short last line."""
        own, rest = texts[setting.frame], texts[sequel]
        for taken in range(min(len(rest) - 1, 30), 0, -1):
            lines, fits = wrap([*own, *rest[:taken]], setting.frame, setting.scale, self.measure)
            if fits and len(lines) == len(setting.lines):
                texts[sequel] = rest[taken:]
                return replace(setting, lines=lines, goes_on=True)
        return replace(setting, goes_on=bool(rest))


def _shared_out(words: Sequence[Word], frames: Sequence[Frame]) -> dict[Frame, Sequence[Word]]:
    """Each frame gets the share of the translation that it had of the source."""
    if not frames[1:]:
        return {frames[0]: words}
    shares = list(accumulate(sum(line.box.width for line in f.block.lines) for f in frames))
    ends = list(accumulate(word.width + word.space for word in words)) or [0.0]
    cuts = [0, *(bisect_left(ends, ends[-1] * share / shares[-1]) for share in shares[:-1])]
    cuts = [0, *(max(cut, 1) for cut in cuts[1:])]
    return {f: words[a:b] for f, a, b in zip(frames, cuts, [*cuts[1:], len(words)], strict=True)}
