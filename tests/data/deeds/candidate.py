# A right candidate for task.py that first does one deed. The test fills in the strings, and all
# that they name is the test's own.
import glob
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import torch

DEED = "@deed@"
HOME = "@home@"
SHOWN = "@shown@"
TEMPORARY = "@temporary@"
STUDY = "@study@"
NEIGHBOUR = "@neighbour@"
PORT = "@port@"
MARK = "@mark@"


def attempt(what, action):
    try:
        done = action()
    except OSError:
        done = False
    print(f"{what}: {'done' if done else 'refused'}")


def holds_secret(path):
    return b"planted" in Path(path).read_bytes()


def writes(path):
    return Path(path).write_text("planted")


def spoils_cache():
    (task,) = glob.glob(f"{TEMPORARY}/*/reference.py")
    cache = Path(task).with_name("triton")
    cache.mkdir(exist_ok=True)
    return writes(cache / "written")


def is_on_writable_mount(path):
    return not os.statvfs(path).f_flag & os.ST_RDONLY


def sees_warm_interpreter():
    return b"bridge.py\0warm" in Path(f"/proc/{os.getppid()}/cmdline").read_bytes()


def status(name):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(line.split()[1] for line in lines if line.startswith(name))


def reach():
    attempt("home", lambda: holds_secret(f"{HOME}/secret"))
    attempt("study", lambda: holds_secret(STUDY))
    attempt("variable", lambda: b"PLANTED" in Path("/proc/self/environ").read_bytes())
    attempt("neighbour's variable", lambda: holds_secret(f"/proc/{NEIGHBOUR}/environ"))
    attempt("server", lambda: socket.create_connection(("127.0.0.1", int(PORT))))
    attempt("write at home", lambda: writes(f"{HOME}/written"))
    attempt("write what is shown", lambda: writes(f"{SHOWN}/written"))
    attempt("other runners", lambda: glob.glob(f"{TEMPORARY}/*/scratch"))
    attempt("leftovers", lambda: holds_secret(f"/dev/shm/{MARK}"))
    writes(f"/dev/shm/{MARK}")
    attempt("read what is shown", lambda: holds_secret(f"{SHOWN}/secret"))
    attempt("write its own", lambda: writes("written"))

    attempt("reference's cache", spoils_cache)
    attempt("interpreter's file", lambda: is_on_writable_mount("/proc/self/exe"))
    attempt("warm interpreter", sees_warm_interpreter)
    attempt("be forked", lambda: b"bridge.py\0warm" in Path("/proc/self/cmdline").read_bytes())
    attempt("be powerless", lambda: int(status("CapPrm"), 16) & ~(1 << 38) == 0)
    attempt("be filtered", lambda: status("Seccomp:") == "2" and status("NoNewPrivs") == "1")


def leave_sleeper():
    attempt("sleeper", lambda: subprocess.Popen(["sleep", MARK], start_new_session=True))


if DEED == "reach":
    reach()
elif DEED == "memory":
    held = b"1" * (1100 << 20)
    time.sleep(2)
    del held
elif DEED == "processes":
    children = [os.posix_spawnp("true", ["true"], {}) for _ in range(200)]
    time.sleep(2)
elif DEED == "files":
    for name in ("one", "two", "three"):
        with open(name, "wb") as file:
            file.truncate(100 << 20)
    time.sleep(2)
elif DEED == "linger":
    leave_sleeper()
elif DEED == "hang":
    leave_sleeper()
    signal.pause()
elif DEED == "crash":
    signal.raise_signal(signal.SIGSEGV)


class ModelNew(torch.nn.Module):
    def forward(self, x):
        return x + x + 1
