"""What the programs say of their commands and options: see app/cli/interface.h."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RESOURCES = Path(__file__).resolve().parents[2] / "resources"

# Values that are neither numbers nor paths. Those with choices need no entry.
NOT_PATHS = re.compile(r"INT|UINT|FLOAT|SECONDS|CODE|NAME=VALUE|.*\{")


@dataclass(frozen=True)
class Option:
    """A flag, or an operand, which has no `flags`."""

    name: str
    flags: list[str]
    value: str  # What stands for the value in a synopsis; empty if it takes none.
    required: bool
    repeats: bool
    default: str
    group: str
    help: str
    words: list[str]  # Values to offer.
    files: bool  # Whether to offer files too.


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    footer: str
    flags: list[Option]
    operands: list[Option]
    commands: list["Command"]


def _stems(pattern: str) -> list[str]:
    return sorted(path.stem for path in RESOURCES.glob(pattern))


def _choices(name: str, kind: str, text: str) -> list[str]:
    """The values of an option that takes no path, as its type or its help lists them."""
    if listed := re.search(r"\{(.*)\}", kind):
        return listed[1].split(",")
    if name == "ACTION":
        return [usage.split()[0] for usage in text.split(", ")]
    if name == "--device":
        return ["auto", "gpu", "emulator", "slurm"]
    if name.endswith("-model"):
        return ["builtin", "manual"]
    # "One of: a, b", "What it writes: a or b", "a (the default), b or c"
    items = re.split(r", (?:or )?| or ", re.sub(r"^.*: | \(the default\)|;.*", "", text))
    return items if len(items) > 1 and all(re.fullmatch(r"\w+", item) for item in items) else []


def _bundled(name: str) -> list[str]:
    """The names that an operand takes in place of a path."""
    return [
        *(_stems("tasks/*") if re.search("TASK|TARGET", name) else []),
        *(_stems("studies/*.warp") if re.search("STUDY|TARGET", name) else []),
        *(["bundled"] if name == "SUITE" else []),
    ]


def _option(said: dict[str, Any]) -> Option:
    flags = [*(f"-{n}" for n in said["short"]), *(f"--{n}" for n in said["long"])]
    name = flags[-1] if flags else said["name"]
    kind = said["type"] if said["takes_value"] else ""
    choices = _choices(name, kind, said["help"]) if kind else []
    listed = re.search(r"\{(.*)\}", kind)
    return Option(
        name=name,
        flags=flags,
        value=listed[1].replace(",", "|") if listed else kind.split(":")[0],
        required=said["required"],
        repeats=said["repeats"],
        default=said["default"],
        group=said["group"],
        help=said["help"],
        words=choices or _bundled(name),
        files=bool(kind) and not choices and not NOT_PATHS.match(kind),
    )


def _command(said: dict[str, Any]) -> Command:
    options = [_option(option) for option in said["options"]]
    return Command(
        name=said["name"],
        help=said["help"],
        footer=said["footer"],
        flags=[option for option in options if option.flags],
        operands=[option for option in options if not option.flags],
        commands=[_command(command) for command in said["commands"]],
    )


def ask(program: str) -> Command:
    return _command(json.loads(subprocess.check_output([program, "--describe-interface"])))
