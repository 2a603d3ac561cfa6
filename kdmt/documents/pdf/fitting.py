"""Fitting a translation into its flow: by wrapping, by taking free room, and then by shrinking."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from kdmt.documents.pdf.frames import Flow, Frame
from kdmt.documents.pdf.styles import ASCENT, DESCENT
from kdmt.documents.pdf.words import Measure, Word

# Text goes on shrinking past what can be read, as it must never be cut off or overlap.
_SCALES = [step / 100 for step in (*range(100, 60, -2), *range(60, 0, -4))]
_NARROWEST = 0.92  # letters are narrowed as they shrink, down to this
_HYPHENATED = 0.8  # from this scale down, a word that is longer than its line is hyphenated
_TIGHTEST = 1.12  # ems between baselines, to which wide leading is reduced
_LOOSE = 0.35  # ems to spare for each word of a justified line, above which it is hyphenated
_LEADER = 1.5  # ems that are left for the dots of a contents entry


@dataclass(frozen=True, slots=True)
class Setting:
    """A frame's text, as it is to be drawn."""

    frame: Frame
    lines: Sequence[Sequence[Word]]
    scale: float
    baseline: float = 0.0  # of the first line
    goes_on: bool = False  # in another frame

    @property
    def narrowing(self) -> float:
        return narrowing(self.scale)

    @property
    def pitch(self) -> float:
        pitch = self.frame.pitch
        return self.scale * max(pitch * self.scale, min(pitch, _TIGHTEST * self.frame.block.size))

    @property
    def ascent(self) -> float:
        return ASCENT * self.frame.block.size * self.scale

    @property
    def height(self) -> float:
        descent = DESCENT * self.frame.block.lines[-1].size * self.scale
        return self.ascent + max(len(self.lines) - 1, 0) * self.pitch + descent


def narrowing(scale: float) -> float:
    return max(scale, _NARROWEST)


def fit(flow: Flow, texts: Mapping[Frame, Sequence[Word]], measure: Measure) -> list[Setting]:
    """At the largest scale that fits."""

    def attempt(scale: float) -> list[Setting] | None:
        settings = []
        for frame in flow.frames:
            lines, fits = wrap(texts[frame], frame, scale, measure)
            if not fits and scale > _SCALES[-1]:
                return None
            settings.append(Setting(frame, lines, scale))
        needed = sum(one.height for one in settings) + sum(_gaps(flow, scale))
        return settings if needed <= flow.bottom - flow.top + 0.5 or scale == _SCALES[-1] else None

    settings = attempt(1.0)
    if not settings:
        step = bisect_left(_SCALES, True, 1, key=lambda scale: attempt(scale) is not None)
        settings = attempt(_SCALES[step])
    assert settings
    return list(_placed(flow, settings))


def _gaps(flow: Flow, scale: float) -> list[float]:
    pairs = pairwise(frame.block.box for frame in flow.frames)
    return [(after.y0 - box.y1) * scale**2 for box, after in pairs]


def _placed(flow: Flow, settings: Sequence[Setting]) -> Iterator[Setting]:
    """Each as near to its old place as the others allow."""
    gaps = [*_gaps(flow, settings[0].scale), 0.0]
    heights = [one.height + gap for one, gap in zip(settings, gaps, strict=True)]
    below = reversed(list(accumulate(reversed(heights))))
    free = flow.top
    for setting, height, rest in zip(settings, heights, below, strict=True):
        wanted = setting.frame.block.lines[0].baseline - setting.ascent
        top = max(free, min(wanted, flow.bottom - rest))
        yield replace(setting, baseline=top + setting.ascent)
        free = top + height


def wrap(
    words: Sequence[Word], frame: Frame, scale: float, measure: Measure
) -> tuple[list[list[Word]], bool]:
    """The lines, and whether each is within the frame."""
    lines: list[list[Word]] = []
    waiting, used, fits = list(reversed(words)), 0.0, True
    right = frame.right - (_LEADER * frame.block.size if frame.block.lines[-1].leader else 0)
    first, other = ((right + 0.3 - x) / scale / narrowing(scale) for x in (frame.first, frame.left))
    room = first
    while waiting:
        word = waiting.pop()
        if lines and used + word.width > room and frame.alignment == "justified":
            is_loose = room - used > _LOOSE * frame.block.size * len(lines[-1])
            if is_loose and (parts := measure.divided(word, room - used, True, False)):
                lines[-1].append(parts[0])
                word, used = parts[1], room
        if not lines or used + word.width > room:
            room, used = other if lines else first, 0.0
            lines.append([])
            if word.width > room:
                if parts := measure.divided(word, room, scale <= _HYPHENATED):
                    lines[-1].append(parts[0])
                    waiting.append(parts[1])
                    used = room
                    continue
                fits = False
        lines[-1].append(word)
        used += word.width + word.space
    return lines, fits
