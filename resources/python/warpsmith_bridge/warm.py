"""Forks processes from one that has imported PyTorch, which takes seconds.

The warm interpreter never sees a task, a candidate or the GPU, so each fork is as clean as a new
process. The worker starts a stand-in, whose descriptors, folder, environment and sandbox the fork
takes over, and which ends as the fork did. The warm interpreter is outside every sandbox, so no
fork can see it or another fork.
"""

import array
import contextlib
import importlib
import json
import os
import select
import signal
import socket
import stat
import sys
from collections.abc import Callable

WORKER_DESCRIPTOR = 3
REQUEST_DESCRIPTOR = 4
INHERITED = (1, 2, WORKER_DESCRIPTOR)
LARGEST_REQUEST = 1 << 17
MOST_DESCRIPTORS = 16
NAMESPACES = ("user", "mnt", "pid", "net", "ipc", "uts")  # In enterSandbox's order.
READY = b"+"


def _is_confined() -> bool:
    return "WARPSMITH_CONFINED" in os.environ


def stand_in(instead: list[str]) -> None:
    """Where no fork can be had, it runs the interpreter on `instead`, which is only slower."""
    ours, theirs = socket.socketpair()
    try:
        with socket.socket(fileno=REQUEST_DESCRIPTOR) as requests, theirs:
            _ask(requests, theirs.fileno())
        ours.send(READY)  # The way to the warm interpreter is closed, so a candidate may come.
        if not _hears_from(ours):
            return
        forked = ours.recv(1) == READY
    except OSError:
        forked = False
    if not forked:
        os.execv(sys.executable, [sys.executable, *instead])
    if _hears_from(ours):
        status = int(ours.recv(16) or -signal.SIGKILL)
        if status < 0:
            with contextlib.suppress(OSError):
                signal.signal(-status, signal.SIG_DFL)
            os.kill(os.getpid(), -status)
        os._exit(status)  # Closing `ours` first would have the whole group killed.


def _ask(requests: socket.socket, report: int) -> None:
    request = {"folder": os.getcwd(), "environment": dict(os.environ), "group": os.getpgrp()}
    parts = [*(f"ns/{name}" for name in NAMESPACES), "exe"] if _is_confined() else []
    sandbox = [os.open(f"/proc/self/{part}", os.O_RDONLY) for part in parts]
    socket.send_fds(requests, [json.dumps(request).encode()], [report, *INHERITED, *sandbox])
    for descriptor in sandbox:
        os.close(descriptor)


def _hears_from(supervisor: socket.socket) -> bool:
    """False if the worker goes first."""
    waiting = select.poll()
    waiting.register(supervisor, select.POLLIN)
    waiting.register(WORKER_DESCRIPTOR, select.POLLHUP)
    return supervisor.fileno() in dict(waiting.poll())


def restart_read_only(words: list[str]) -> None:
    """Becomes the same interpreter, as the first stand-in's sandbox shows it.

    Each fork can reach the warm interpreter's file through /proc/self/exe, so that has to be on a
    read-only mount.
    """
    requests = socket.socket(fileno=REQUEST_DESCRIPTOR)
    room = socket.CMSG_SPACE(4 * MOST_DESCRIPTORS)
    _, attached, _, _ = requests.recvmsg(1, room, socket.MSG_PEEK)
    if attached:
        descriptors = array.array("i", attached[0][2])
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        os.execve(descriptors[-1], [sys.executable, *words], os.environ)


def fork_on_request(serve: Callable[[], None]) -> None:
    import traceback

    # If this fails it fails again in each fork, where the worker reads why.
    with contextlib.suppress(Exception):
        importlib.import_module("warpsmith_bridge.server")
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests = socket.socket(fileno=REQUEST_DESCRIPTOR)
    while True:
        request, descriptors, _, _ = socket.recv_fds(requests, LARGEST_REQUEST, MOST_DESCRIPTORS)
        if not request:
            return
        if os.fork() == 0:
            try:
                requests.close()
                _supervise(serve, request, descriptors)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        for descriptor in descriptors:
            os.close(descriptor)
        if os.environ.get("CUDA_VISIBLE_DEVICES") != "":
            with contextlib.suppress(Exception):  # For later forks; the first need not wait.
                importlib.import_module("warpsmith_bridge.triton_start").prepare()


def _supervise(serve: Callable[[], None], request: bytes, descriptors: list[int]) -> None:
    """Runs `serve` in a child, and tells the stand-in how that ended."""
    import ctypes
    import threading

    wanted = json.loads(request)
    os.environ.update(wanted["environment"])
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    report, sandbox = _take_over(descriptors)
    if os.read(report, 1) != READY:
        return
    bridge = ctypes.CDLL(os.environ["WARPSMITH_BRIDGE"])
    if not _is_confined():
        os.setpgid(0, wanted["group"])
    elif not _enter(bridge.warpsmith_enter_sandbox, sandbox):
        return
    os.chdir(wanted["folder"])

    child = os.fork()
    if child == 0:
        os.close(report)
        if _is_confined():
            _blank_open_files()
        if not _is_confined() or bridge.warpsmith_restrain() == 0:
            serve()
        return
    os.write(report, READY)
    os.close(WORKER_DESCRIPTOR)

    def end_with_stand_in() -> None:
        os.read(report, 1)
        os.killpg(0, signal.SIGKILL)

    if not _is_confined():  # A sandbox ends all that is in it.
        threading.Thread(target=end_with_stand_in, daemon=True).start()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with contextlib.suppress(BrokenPipeError):
        os.write(report, str(status).encode())


def _take_over(descriptors: list[int]) -> tuple[int, list[int]]:
    """Places the stand-in's own descriptors, and returns the one to it and those of its sandbox."""
    import fcntl

    # Out of the way first, so that placing one descriptor cannot overwrite another.
    report, *rest = (fcntl.fcntl(each, fcntl.F_DUPFD, 64) for each in descriptors)
    for descriptor in descriptors:
        os.close(descriptor)
    for source, target in zip(rest, INHERITED, strict=False):
        os.dup2(source, target)
        os.close(source)
    return report, rest[len(INHERITED) :]


def _enter(enter: Callable[..., int], sandbox: list[int]) -> bool:
    import ctypes

    *namespaces, interpreter = sandbox
    os.close(interpreter)
    if enter((ctypes.c_int * len(NAMESPACES))(*namespaces), len(namespaces)) != 0:
        return False
    for descriptor in namespaces:
        os.close(descriptor)
    return True


def _blank_open_files() -> None:
    """A file or folder that some package left open as it was imported would be a way out."""
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with contextlib.suppress(OSError):
            mode = os.fstat(descriptor).st_mode
            if stat.S_ISDIR(mode) or stat.S_ISREG(mode):
                os.dup2(0, descriptor)
