"""The command line. Each command imports what is heavy only when it runs."""

import contextlib
import io
import os
import signal
import sys
import traceback
from typing import NoReturn

import click

from .. import progress
from ..errors import GlowmazeError, Status
from ..pictures.screen import enable_escapes
from . import labs, mazes, stored, writing
from .calibration import calibrate
from .emulate import emulate
from .flash import flash
from .mouse import mouse
from .output import complain
from .play import play
from .run import run
from .sim import sim

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports those signals


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="glowmaze")
def glowmaze() -> None:
    """Mazes, painted and solved on an LED matrix by a MicroPython board.

    Exit status: 0 yes, 1 no, 2 bad input, 3 a fault of the board or link, 4 failed verification.
    """


for _command in (
    *writing.COMMANDS,
    *mazes.COMMANDS,
    mouse,
    sim,
    run,
    play,
    flash,
    *stored.COMMANDS,
    calibrate,
    emulate,
    *labs.COMMANDS,
):
    glowmaze.add_command(_command)


def execute(arguments: list[str]) -> int:
    try:
        with glowmaze.make_context("glowmaze", arguments) as context:
            status = int(glowmaze.invoke(context) or Status.YES)
        sys.stdout.flush()
        return status
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return Status.BAD_INPUT
    except click.ClickException as error:
        complain(" ".join(error.format_message().split()))
        return Status.BAD_INPUT
    except GlowmazeError as error:
        complain(str(error))
        return error.status
    except MemoryError:
        complain("there is not enough memory for this")
        return Status.BAD_INPUT
    except (KeyboardInterrupt, click.Abort):
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would flush again
        return _PIPE_CLOSED
    except OSError as error:
        complain(f"{error.filename or 'cannot go on'}: {error.strerror or error}")
        return Status.BAD_INPUT


def main() -> NoReturn:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it also cleans up
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)  # unless nohup has it ignored
    sys.set_int_max_str_digits(0)  # counts can be that long
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    enable_escapes(sys.stdout)
    try:
        with progress.shown_on(sys.stderr):
            status = execute(sys.argv[1:])
    except Exception:  # Python would exit with 1, which here means "no route"
        status = Status.CRASH
        with contextlib.suppress(Exception):
            traceback.print_exc()
            complain("this is a fault in glowmaze itself; please report it")
    sys.exit(status)
