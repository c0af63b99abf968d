"""A filter on system calls, which a process puts on itself and on all that it starts. Linux only."""

import ctypes
import errno
import os
import platform
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.sandbox import libc

# Their names in the kernel's audit numbering.
_MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
# On each of those machines in turn. The second lacks some old calls.
# fmt: off
_NUMBERS = {
    "add_key": (248, 217), "chmod": (90, None), "chown": (92, None), "connect": (42, 203), "fchmod": (91, 52),
    "fchmodat": (268, 53), "fchmodat2": (452, 452), "fchown": (93, 55), "fchownat": (260, 54), "fcntl": (72, 25),
    "fremovexattr": (199, 16), "fsetxattr": (190, 7), "futimesat": (261, None), "io_uring_setup": (425, 425),
    "ioctl": (16, 29), "ioprio_set": (251, 30), "keyctl": (250, 219), "kill": (62, 129), "lchown": (94, None),
    "lremovexattr": (198, 15), "lsetxattr": (189, 6), "open": (2, None), "open_by_handle_at": (304, 265),
    "openat": (257, 56), "openat2": (437, 437), "pidfd_getfd": (438, 438), "pidfd_send_signal": (424, 424),
    "prlimit64": (302, 261), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271), "ptrace": (101, 117),
    "removexattr": (197, 14), "removexattrat": (466, 466), "request_key": (249, 218), "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240), "sched_setaffinity": (203, 122), "sched_setattr": (314, 274),
    "sched_setparam": (142, 118), "sched_setscheduler": (144, 119), "setpgid": (109, 154), "setpriority": (141, 140),
    "setsid": (112, 157), "setxattr": (188, 5), "setxattrat": (463, 463), "socket": (41, 198),
    "socketpair": (53, 199), "tgkill": (234, 131), "timer_create": (222, 107), "tkill": (200, 130),
    "truncate": (76, 45), "utime": (132, None), "utimensat": (280, 88), "utimes": (235, None),
}
# fmt: on
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _SKIP_WITH_ERRNO, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_X32_CALLS = 0x40000000
_SET_SECCOMP, _FILTER = 22, 2
_PRETEND = 0

_Step = tuple[int, int, int, int]
"""An operation, the steps to skip if true and if false, and a value."""


@dataclass(frozen=True)
class _Rule:
    """The calls are skipped, always or as the masked argument is among `when` or is not among `unless`."""

    calls: str
    error: int = errno.EPERM
    argument: int = 0
    mask: int = 0xFFFFFFFF
    when: Sequence[int] = ()
    unless: Sequence[int] = ()


def _rules(pid: int) -> list[_Rule]:
    return [
        # The judge pauses, charges and kills a process group. ninja tries to leave it, and stops if refused.
        _Rule("setpgid setsid", _PRETEND),
        # CUDA's driver and asyncio need local streams. With no `connect`, those lead nowhere.
        _Rule("socket socketpair", unless=[1]),  # AF_UNIX
        _Rule("socket socketpair", argument=1, mask=0xF, unless=[1, 5]),  # SOCK_STREAM, SOCK_SEQPACKET
        _Rule("connect", errno.ENOENT),
        _Rule("kill tgkill", unless=[0, pid, -pid]),
        _Rule("tkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"),
        # A file's owner gets its signals, and a timer's signal could wake a paused program.
        _Rule("fcntl", argument=1, when=[8, 15]),  # F_SETOWN, F_SETOWN_EX
        _Rule("ioctl", argument=1, when=[0x8901, 0x8902]),  # FIOSETOWN, SIOCSPGRP
        _Rule("timer_create"),
        _Rule("ptrace process_vm_readv process_vm_writev pidfd_getfd keyctl add_key request_key"),
        # These could stop or slow another process of the same user.
        _Rule("prlimit64", unless=[0, pid]),
        _Rule("sched_setaffinity sched_setscheduler sched_setparam sched_setattr", _PRETEND, unless=[0]),
        _Rule("setpriority ioprio_set", _PRETEND),
        # Landlock does not guard a file's mode, owner or dates. Compilers set them and need not succeed.
        _Rule("chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat", _PRETEND),
        _Rule("utime utimes futimesat utimensat setxattr lsetxattr fsetxattr setxattrat", _PRETEND),
        _Rule("removexattr lremovexattr fremovexattr removexattrat", _PRETEND),
        # Nor, before Linux 6.2, its length.
        _Rule("truncate"),
        _Rule("open", argument=1, mask=os.O_TRUNC | os.O_ACCMODE, when=[os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE]),
        _Rule("openat", argument=2, mask=os.O_TRUNC | os.O_ACCMODE, when=[os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE]),
        # Other ways to the above, which a filter cannot see into.
        _Rule("io_uring_setup openat2 open_by_handle_at", errno.ENOSYS),
    ]


def _steps(rule: _Rule, number: int) -> Iterator[_Step]:
    values = [*rule.when, *rule.unless]
    tests: list[_Step] = [(_LOAD, 0, 0, 16 + 8 * rule.argument), (_AND, 0, 0, rule.mask)] if values else []
    for position, value in enumerate(values, 1):
        left = len(values) - position
        jumps = (left, int(not left)) if rule.when else (left + 1, 0)
        tests.append((_IF_EQUAL, *jumps, value & 0xFFFFFFFF))
    yield _LOAD, 0, 0, 0
    yield _IF_EQUAL, 0, len(tests) + 1, number
    yield from tests
    yield _RETURN, 0, 0, _SKIP_WITH_ERRNO | rule.error


def restrict() -> None:
    """Raises OSError where the kernel or the machine has no such filter."""
    if (machine := platform.machine()) not in _MACHINES:
        raise OSError(errno.ENOSYS, f"there is no filter for {machine}")
    steps = [
        (_LOAD, 0, 0, 4),
        (_IF_EQUAL, 0, 2, _MACHINES[machine]),
        (_LOAD, 0, 0, 0),
        (_IF_AT_LEAST, 0, 1, _X32_CALLS),
        (_RETURN, 0, 0, _KILL),
    ]
    for rule in _rules(os.getpid()):
        for name in rule.calls.split():
            if number := _NUMBERS[name][list(_MACHINES).index(machine)]:
                steps += _steps(rule, number)
    steps.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    libc.gain_no_privileges()
    libc.prctl(_SET_SECCOMP, _FILTER, struct.pack("HP", len(steps), ctypes.addressof(code)))
