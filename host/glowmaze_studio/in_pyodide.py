"""What a worker imports. Only here does Python touch Pyodide's own objects."""

import json
import sys
from typing import Any

from pyodide.ffi import JsBuffer, run_sync

from glowmaze.files.forms import picture_kind
from glowmaze.files.reading import shrunk
from glowmaze_core.maze import MAX_SIDE as MAX_SIDE

from . import calls

sys.set_int_max_str_digits(0)  # counts can be that long


def call(name: str, arguments: str, *buffers: JsBuffer) -> str:
    return calls.call(name, arguments, *(buffer.to_bytes() for buffer in buffers))


def kind_of_picture(file: JsBuffer) -> str:
    return picture_kind(file.subarray(0, 64).to_bytes())


def size_of_shape(width: int, height: int) -> str:
    return json.dumps(shrunk(width, height))


def call_with_picture(name: str, arguments: str, file: JsBuffer, decoded: Any) -> str:
    """`decoded` is what the browser made of the file, as picture.ts describes it, or None."""
    from .browser_pixels import BrowserPixels  # late, as NumPy has only now been fetched

    pixels = BrowserPixels()
    if decoded:
        rgba = decoded.rgba.to_bytes()
        pixels = BrowserPixels(decoded.width, decoded.height, decoded.isAnimated, rgba)
    return calls.call(name, arguments, file.to_bytes(), pixels.decode)


def call_telling(name: str, arguments: str, tell: Any) -> str:
    """Python goes on without waiting for `tell`."""
    return calls.call(name, arguments, tell)


def call_asking(name: str, arguments: str, ask: Any) -> str:
    """Python waits for each of the page's answers, which takes a browser with JSPI."""
    return calls.call(name, arguments, lambda *question: run_sync(ask(*question)))
