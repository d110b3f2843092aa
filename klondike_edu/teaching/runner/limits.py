"""The limits that a worker asks the operating system to hold it to."""

import contextlib
import struct
import sys

MAX_FILE_BYTES = 50_000_000
MAX_SECONDS = 600  # In case the runner itself is killed, and can't end us.

if sys.platform == "win32":
    import ctypes

    def set_limits(memory: int) -> None:
        """Join a job object, which also ends each process that we started when we end."""
        limit_time, limit_memory, no_crash_dialog, kill_on_close = 0x2, 0x100, 0x400, 0x2000
        flags = limit_time | limit_memory | no_crash_dialog | kill_on_close
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which is class 9. Its times are in 100 ns.
        fields = MAX_SECONDS * 10**7, 0, flags, *[0] * 12, min(memory, sys.maxsize), 0, 0, 0
        limits = struct.pack("qqINNINII6Q4N", *fields)
        windows = ctypes.WinDLL("kernel32")
        windows.CreateJobObjectW.restype = ctypes.c_void_p
        job, this_process = map(ctypes.c_void_p, (windows.CreateJobObjectW(None, None), -1))
        windows.SetInformationJobObject(job, 9, limits, len(limits))
        windows.AssignProcessToJobObject(job, this_process)

else:

    def set_limits(memory: int) -> None:
        import resource

        limits = {
            resource.RLIMIT_AS: memory,
            resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: MAX_SECONDS,
        }
        for kind, limit in limits.items():
            with contextlib.suppress(ValueError, OSError):  # macOS refuses some of them.
                resource.setrlimit(kind, (limit, limit))
