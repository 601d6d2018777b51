"""The sandbox's main module. It is imported once, when the sandbox is built.

Every sandbox starts from the memory that this import leaves behind, and has no files to import
from. So the whole standard library is imported now.
"""

import contextlib
import gc
import sys
from importlib import import_module

from .session import Session

_ACT_WHEN_IMPORTED = {"antigravity", "this", "idlelib", "turtledemo"}
_SUBMODULES = (
    "collections.abc", "concurrent.futures", "encodings.ascii", "encodings.cp1252",
    "encodings.latin_1", "encodings.utf_8_sig", "importlib.util", "logging.config",
    "unittest.mock",
)  # fmt: skip


class WitWorld:
    """componentize-py looks for the sandbox's exports in a class of this name."""

    def reply(self, request: str) -> str:
        return _session.reply(request)


for _name in (*sorted(sys.stdlib_module_names - _ACT_WHEN_IMPORTED), *_SUBMODULES):
    with contextlib.suppress(Exception):  # some need what WebAssembly lacks, such as a screen
        import_module(_name)
_session = Session()
gc.freeze()  # the collector would otherwise visit all those modules again and again
