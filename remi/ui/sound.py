"""Quiet sounds, made by the browser's oscillators: nothing to download."""

from typing import Any

import js

# Each note: when it starts and how long it lasts in seconds, and its pitch in hertz.
_CUES: dict[str, list[tuple[float, float, int]]] = {
    "card": [(0, 0.05, 210)],
    "deal": [(0.07 * n, 0.04, 230 + 12 * n) for n in range(7)],
    "turn": [(0, 0.14, 587), (0.09, 0.2, 784)],
    "refused": [(0, 0.14, 156)],
    "won": [(0.11 * n, 0.3, pitch) for n, pitch in enumerate((523, 659, 784, 1047))],
    "lost": [(0, 0.25, 392), (0.15, 0.35, 330)],
}
_VOLUME = 0.07


class Sounds:
    def __init__(self) -> None:
        self._context: Any = None

    def play(self, cue: str) -> None:
        if not self._context:
            if not hasattr(js, "AudioContext"):
                return
            self._context = js.AudioContext.new()
        context = self._context
        if context.state != "running":
            context.resume()
        for start, length, pitch in _CUES[cue]:
            at = context.currentTime + start
            tone, envelope = context.createOscillator(), context.createGain()
            tone.type, tone.frequency.value = "triangle", pitch
            envelope.gain.setValueAtTime(_VOLUME, at)
            envelope.gain.exponentialRampToValueAtTime(0.001, at + length)
            tone.connect(envelope).connect(context.destination)
            tone.start(at)
            tone.stop(at + length)
