"""What the steps of the Words half add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from phraselight.app.record import (
    Density,
    Look,
    Model,
    Pin,
    Read,
    Reset,
    Restyle,
    Retyped,
    Rule,
    Setup,
    Step,
)
from phraselight.documents.old_draft import Corrections
from phraselight.documents.transcript_draft import Retyping


@dataclass
class State:
    read: Read = field(default_factory=lambda: Read(Setup()))
    model: str | None = None
    look: Look = field(default_factory=Look)
    retyped: list[Retyping] = field(default_factory=list)
    density: float | None = None
    rules: dict[str, Rule] = field(default_factory=dict)
    pins: dict[str, bool] = field(default_factory=dict)

    @property
    def corrections(self) -> Corrections:
        always, never = (
            tuple(rule.word for rule in self.rules.values() if rule.rule == kind)
            for kind in ("always", "never")
        )
        return Corrections(self.density, always, never, self.pins)


def state_after(steps: Sequence[Step]) -> State:
    state = State()
    for step in steps:
        match step:
            case Read():
                state.retyped = state.retyped if step.transcript == state.read.transcript else []
                state.read = step
            case Model(style):
                state.model = style
            case Restyle(look):
                state.look = look
            case Retyped(start, end, text):
                state.retyped.append(Retyping(start, end, text))
            case Density(value):
                state.density = value
            case Pin(words, stressed):
                state.pins |= dict.fromkeys(words, stressed)
            case Rule(word):
                state.rules[word.casefold()] = step
                # The latest word of the user's counts.
                starts = tuple(word.casefold() + sign for sign in "#@") if step.rule else ()
                state.pins = {
                    key: on
                    for key, on in state.pins.items()
                    if not key.casefold().startswith(starts)
                }
            case Reset():
                state.density, state.rules, state.pins = None, {}, {}
    return state
