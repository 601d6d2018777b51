"""What a worker imports. Only here does Python touch Pyodide's own objects."""

import sys
from typing import Any

from pyodide.ffi import JsBuffer, run_sync

from glowmaze.files.forms import picture_kind
from glowmaze_core.maze import MAX_SIDE as MAX_SIDE

from . import calls, pillow

sys.modules["PIL"] = pillow
sys.set_int_max_str_digits(0)  # counts can be that long


def call(name: str, arguments: str, *buffers: JsBuffer) -> str:
    return calls.call(name, arguments, *(buffer.to_bytes() for buffer in buffers))


def kind_of_picture(file: JsBuffer) -> str:
    return picture_kind(file.subarray(0, 64).to_bytes())


def call_with_picture(name: str, arguments: str, file: JsBuffer, decoded: Any) -> str:
    """`decoded` is what the browser made of the file, as picture.ts describes it, or None."""
    data = file.to_bytes()
    if decoded:
        size = decoded.width, decoded.height
        pillow.Image.take_decoded(data, size, decoded.rgba.to_bytes(), decoded.isAnimated)
    return calls.call(name, arguments, data, None)


def call_telling(name: str, arguments: str, tell: Any) -> str:
    """Python goes on without waiting for `tell`."""
    return calls.call(name, arguments, tell)


def call_asking(name: str, arguments: str, ask: Any) -> str:
    """Python waits for each of the page's answers, which takes a browser with JSPI."""
    return calls.call(name, arguments, lambda *question: run_sync(ask(*question)))
