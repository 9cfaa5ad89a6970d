"""The errors and the warning that Phraselight raises on purpose, and the commonest checks."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from numbers import Integral, Real


class PhraselightError(Exception):
    """Something the user can put right. The message names the cause and the cure.

    `option` is the keyword of the option that is wrong or would cure it, if there is one.
    """

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class UsageError(PhraselightError, ValueError):
    """A wrong call: an unknown name, or options that are out of range or do not go together."""


class InputError(PhraselightError):
    """A file or text that cannot be read as what it should be."""


class OutputError(PhraselightError):
    """A result that cannot be written."""


class ModelError(PhraselightError):
    """A model that is missing, damaged or of the wrong kind."""


class MissingExtraError(PhraselightError, ImportError):
    """A job that needs an optional part of the install."""


class PhraselightWarning(UserWarning):
    """The job went on, but its result may not be what was meant."""


Speller = Callable[[str, object], str]


def _as_keyword(name: str, value: object) -> str:
    return f"`{name}`" if value is None else f"`{name}={value!r}`"


_speller: ContextVar[Speller] = ContextVar("speller", default=_as_keyword)


def spell(option: str, value: object = None) -> str:
    """An option, perhaps with a value, for a message: as the interface in use has it."""
    return _speller.get()(option, value)


@contextmanager
def spelling(speller: Speller) -> Iterator[None]:
    """Have `speller` spell the options in all messages inside the block."""
    token = _speller.set(speller)
    try:
        yield
    finally:
        _speller.reset(token)


def warn(message: str) -> None:
    warnings.warn(message, PhraselightWarning, stacklevel=3)


def whole_number(name: str, value: object, *, least: int = 0) -> int:
    """`value` as an int, if it is an integer of `least` or more. NumPy's count too."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        rule = f"must be a whole number of {least} or more, not {value!r}."
        raise UsageError(f"{spell(name)} {rule}", option=name)
    return int(value)


def fraction(name: str, value: object) -> float:
    """`value` as a float, if it is a number from 0 to 1. NumPy's count too, and NaN does not."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1:
        rule = f"must be a number from 0 to 1, not {value!r}. A tenth is 0.1."
        raise UsageError(f"{spell(name)} {rule}", option=name)
    # Through its digits: float32's 0.3 is a little over 0.3, which would round a count up.
    return float(str(value)) if hasattr(value, "dtype") else float(value)


_EXTRA_MODULES = {
    "models": ("torch", "transformers", "sklearn", "safetensors"),
    "imagine": ("torch", "transformers", "diffusers", "accelerate"),
    "peers": ("bertopic", "evoc", "keybert", "sentence_transformers"),
    "ray": ("ray",),
    "video": ("faster_whisper", "av", "onnx", "rapidfuzz", "anyascii"),
}


def require_extra(extra: str, job: str) -> None:
    """Fail with the install command unless `extra` is installed. Imports nothing."""
    if any(find_spec(module) is None for module in _EXTRA_MODULES[extra]):
        raise MissingExtraError(
            f"{job} needs the {extra} extra, phraselight[{extra}]. "
            f'Install it from the Phraselight folder with: pip install ".[{extra}]"'
        )
