"""The entry point."""

import gc
import time

from glowmaze_core.compat import const

from .stage import largest_stage

_SPARE_BYTES = const(112000)  # for the code, the largest panel, and requests


def main(build: str) -> None:
    gc.collect()
    free = gc.mem_free()
    stage = largest_stage(max(free - _SPARE_BYTES, free // 10))
    # Only now, as importing breaks the heap into pieces too small for a large stage.
    from .assembly import assemble

    console, server, controller = assemble(build, stage)
    while True:
        if console.wait(controller.tick(time.ticks_ms())):  # type: ignore[arg-type]
            server.serve()
