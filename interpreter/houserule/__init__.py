"""houserule runs tabletop rules that are written as data. Start with `load`."""

import lazy_loader

__version__ = "0.2.0"

# The names in __init__.pyi are imported on first use, so that `--help` does not wait for the parsers.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
