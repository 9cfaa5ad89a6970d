"""Phraselight picks the words to stress in short text, and sorts phrases into named groups.

The names in `__init__.pyi` are the whole public interface. Each is loaded on first use, so that
`--help` and each half pay only for what they need.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
