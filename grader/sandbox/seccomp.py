"""A filter on system calls, which a process puts on itself and on all that it starts. Linux only."""

import ctypes
import platform
import struct
import sys

# By machine: its name in the kernel's audit numbering, then setpgid and setsid.
_NUMBERS = {"x86_64": (0xC000003E, (109, 112)), "aarch64": (0xC00000B7, (154, 157))}
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_ALLOW, _SKIP_WITH_ERRNO, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_X32_CALLS = 0x40000000
_NO_NEW_PRIVILEGES, _SET_SECCOMP, _FILTER = 38, 22, 2


def stay_in_process_group() -> bool:
    """The judge pauses, charges and kills a process group, so nothing may leave it. Says whether that holds.

    The calls that would leave do nothing and report success, since ninja makes them and stops if they fail.
    """
    if sys.platform != "linux" or platform.machine() not in _NUMBERS:
        return False
    machine, calls = _NUMBERS[platform.machine()]
    # A step is (operation, steps to skip if true, steps to skip if false, value).
    steps = [
        (_LOAD, 0, 0, 4),
        (_IF_EQUAL, 0, 2, machine),
        (_LOAD, 0, 0, 0),
        (_IF_AT_LEAST, 0, 1, _X32_CALLS),
        (_RETURN, 0, 0, _KILL),
    ]
    for call in calls:
        steps += [(_IF_EQUAL, 0, 1, call), (_RETURN, 0, 0, _SKIP_WITH_ERRNO)]
    steps.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    prctl = ctypes.CDLL(None).prctl
    prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p, ctypes.c_ulong, ctypes.c_ulong]
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    return not (prctl(_NO_NEW_PRIVILEGES, 1, None, 0, 0) or prctl(_SET_SECCOMP, _FILTER, program, 0, 0))
