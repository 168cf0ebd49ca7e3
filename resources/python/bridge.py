"""Starts a process in which Warpsmith's worker runs a Python task's reference or a candidate.

bridge.py serve    is such a process
bridge.py warm     imports PyTorch once, and forks such a process for each request
bridge.py fork     makes that request, and stands in for the process until it ends
bridge.py restart  becomes `warm`, from a file that no confined fork can change
bridge.py check F  prints the Outcome of parsing the file F
"""

import sys

from warpsmith_bridge import warm


def serve() -> None:
    from warpsmith_bridge import server  # It imports PyTorch, which `fork` must not wait for.

    server.serve()


def check(path: str) -> None:
    import json

    from warpsmith_bridge.failure import describe_fault

    outcome = {}
    try:
        with open(path, "rb") as file:
            compile(file.read(), path, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        outcome["fault"] = {**describe_fault(error, path), "verdict": "compile_error"}
    print(json.dumps(outcome))


if __name__ == "__main__":
    if sys.argv[1:] == ["serve"]:
        serve()
    elif sys.argv[1:] == ["warm"]:
        warm.fork_on_request(serve)
    elif sys.argv[1:] == ["restart"]:
        warm.restart_read_only([sys.argv[0], "warm"])
    elif sys.argv[1:] == ["fork"]:
        warm.stand_in([sys.argv[0], "serve"])
    elif len(sys.argv) == 3 and sys.argv[1] == "check":
        check(sys.argv[2])
    else:
        sys.exit("This program is started by Warpsmith; try `warpsmith doctor`.")
