"""Windows has no process groups, but a job ends a process together with all that it has started."""

from __future__ import annotations

import ctypes
import subprocess
import sys

assert sys.platform == "win32"

# A process starts suspended, so that it is in its job before it can start another.
CREATION_FLAGS = 0x4 | subprocess.CREATE_NEW_PROCESS_GROUP

_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE = 0x2000
_ALL_ACCESS = 0x1FFFFF

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with names only for what is set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_sets", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
        ("counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class Job:
    """Takes in a suspended process and lets it run. It also ends when this process does."""

    def __init__(self, pid: int) -> None:
        self._handle = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        process = ctypes.c_void_p(_kernel.OpenProcess(_ALL_ACCESS, False, pid))
        limits = _Limits(flags=_KILL_ON_CLOSE)
        _kernel.SetInformationJobObject(
            self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        _kernel.AssignProcessToJobObject(self._handle, process)
        ctypes.WinDLL("ntdll").NtResumeProcess(process)
        _kernel.CloseHandle(process)

    def end(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)
        _kernel.CloseHandle(self._handle)
