"""Starts a program so that it, and all that it starts, cannot outlive us, however we end."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from subprocess import PIPE

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    # From winnt.h.
    _EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE, _SUSPENDED, _ALL_ACCESS = 9, 0x2000, 4, 0x1FFFFF
    _LIMIT_WORDS = 36 if sys.maxsize > 2**32 else 28  # of 32 bits, in those limits
    _FLAGS_WORD = 4

    @contextlib.contextmanager
    def started(words: list[str]) -> Iterator["subprocess.Popen[bytes]"]:
        """The program runs in a job, whose processes Windows ends when its handle is closed."""
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        with contextlib.ExitStack() as stack:
            job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
            stack.callback(kernel.CloseHandle, job)
            limits = (wintypes.DWORD * _LIMIT_WORDS)()
            limits[_FLAGS_WORD] = _KILL_ON_JOB_CLOSE
            kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
            # It is held until it is in the job, or a child might get away.
            process = subprocess.Popen(
                words, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=_SUSPENDED
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            handle = wintypes.HANDLE(kernel.OpenProcess(_ALL_ACCESS, False, process.pid))
            stack.callback(kernel.CloseHandle, handle)
            if not kernel.AssignProcessToJobObject(job, handle):
                raise ctypes.WinError(ctypes.get_last_error())
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)
            yield process

else:
    import os
    import signal

    _GUARD = "trap '' HUP INT TERM; read line; kill -s KILL 0"

    @contextlib.contextmanager
    def started(words: list[str]) -> Iterator["subprocess.Popen[bytes]"]:
        """The program joins the process group of a shell, which ends the group when we die."""
        with subprocess.Popen(["/bin/sh", "-c", _GUARD], stdin=PIPE, process_group=0) as guard:
            process = subprocess.Popen(
                words, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=guard.pid
            )
            try:
                yield process
            finally:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(guard.pid, signal.SIGKILL)
                process.kill()  # in case it has left the group
                process.wait()
