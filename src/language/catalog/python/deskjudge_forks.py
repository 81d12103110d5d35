"""Speaks the judge's fork server protocol: a warm interpreter forks once for each case, or for each build.

Every page that a fork touches is copied, so all that can be is done before forking. Importing `ctypes` takes a quarter
as long as starting Python, so only its C half is used.
"""

from __future__ import annotations

import _ctypes
import _socket
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CONTROL, RULESET = 3, 4
STARTED, ENDED, FAILED, READY_TO_SHARE = 0, 1, 2, 3
EPERM = 1
# The number in the seccomp filter that stands for the fork's own pid.
OWN_PID = 0x7E57CA5E
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, SIGKILL, LANDLOCK_RESTRICT_SELF = 1, 22, 2, 9, 446
INSTRUCTION_BYTES, RUSAGE_BYTES = 8, 144


class Long(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "l"


class Int(_ctypes._SimpleCData):  # type: ignore[type-arg]
    _type_ = "i"


class Function(_ctypes.CFuncPtr):
    _flags_, _restype_ = _ctypes.FUNCFLAG_CDECL, Int


def in_c_library(name: str) -> Any:
    return Function(_ctypes.dlsym(_ctypes.dlopen(None), name))  # type: ignore[arg-type]


def address_of(buffer: memoryview) -> int:
    return _ctypes.addressof(Long.from_buffer(buffer))


PRCTL, SYSCALL, WAIT4 = map(in_c_library, ("prctl", "syscall", "wait4"))


def serve(can_share: bool) -> None:
    """Returns only in a fork that is confined, and has the descriptors of a request."""
    control = _socket.socket(fileno=CONTROL)
    length = int.from_bytes(control.recv(4, _socket.MSG_WAITALL), sys.byteorder)
    words = memoryview(bytearray(control.recv(length, _socket.MSG_WAITALL))).cast("I")
    pid_slots = [index for index, word in enumerate(words) if word == OWN_PID]
    # A `struct sock_fprog`: a short and a pointer, on a machine that puts the low byte first.
    program = (Long * 2)(length // INSTRUCTION_BYTES, address_of(words))
    steps = (
        (PRCTL, (PR_SET_PDEATHSIG, Long(SIGKILL))),
        (SYSCALL, (Long(LANDLOCK_RESTRICT_SELF), Long(RULESET), Long(0))),
        (PRCTL, (PR_SET_SECCOMP, Long(SECCOMP_MODE_FILTER), program)),
    )
    message = memoryview(bytearray(32)).cast("q")

    def report(kind: int, number: int, microseconds: int = 0, peak: int = 0) -> None:
        message[0], message[1], message[2], message[3] = kind, number, microseconds, peak
        control.send(message)

    # `os.wait4` builds some twenty objects, on as many pages. A `struct rusage` starts with two times and the peak.
    status, usage = memoryview(bytearray(8)).cast("i"), memoryview(bytearray(RUSAGE_BYTES)).cast("q")
    any_fork = (-1, Long(address_of(status)), 0, Long(address_of(usage)))
    space = _socket.CMSG_SPACE(32)
    # The collector would otherwise write to, and so copy, every page that holds an object.
    gc.freeze()
    report(READY_TO_SHARE if can_share else STARTED, os.getpid())
    # The next fork is made and confined while the judge is busy with the last one's result.
    while pid := os.fork():
        if WAIT4(*any_fork) != pid:
            os._exit(1)
        report(ENDED, status[0], (usage[0] + usage[2]) * 1_000_000 + usage[1] + usage[3], usage[4])
    for slot in pid_slots:
        words[slot] = os.getpid()
    for call, arguments in steps:
        if call(*arguments) != 0:
            # A report that the judge reads as its own failure: nothing runs half confined.
            report(FAILED, EPERM)
            os._exit(1)
    _, attached, _, _ = control.recvmsg(4, space)
    if not attached:
        os._exit(0)
    report(STARTED, os.getpid())
    descriptors = memoryview(attached[0][2]).cast("i")
    control.detach()
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
    os.closerange(len(descriptors), 256)
