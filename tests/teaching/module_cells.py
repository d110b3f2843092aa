"""Lets the tests that run cells without IPython run a lesson's or a sheet's own modules."""

import sys
from types import ModuleType


def run_magic(source, names):
    """Make the module of a %%module cell, and import all of it. Other magics do nothing."""
    first, _, code = source.partition("\n")
    if first.startswith("%%module"):
        name = first.split()[1].removesuffix(".py")
        sys.modules[name] = module = ModuleType(name)
        exec(compile(code, f"<{name}>", "exec"), vars(module))
        exec(f"from {name} import *", names)
