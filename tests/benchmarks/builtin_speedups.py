"""Runs a study with the built-in model on each task, and prints what it found as a table.

Usage: builtin_speedups.py WARPSMITH STUDY_FOLDER JOBS [--rounds N] [--pytorch] TASK...

Several studies can run at once: their workers take turns on the GPU to measure. With --pytorch, the
same work is then timed in eager PyTorch and under torch.compile, by the same timer.
"""

import argparse
import json
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytorch_twins


def run(command: list, log: Path) -> dict:
    with log.open("w") as errors:
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, stderr=errors).stdout)


def run_study(warpsmith: str, folder: Path, task: str, rounds: str) -> dict:
    name = Path(task).name
    start = time.monotonic()
    command = [
        warpsmith,
        "run",
        task,
        "--rounds",
        rounds,
        "--study",
        folder / f"{name}.warp",
        "--json",
    ]
    return {**run(command, folder / f"{name}.log"), "seconds": time.monotonic() - start}


def time_in_pytorch(warpsmith: str, folder: Path, task: str) -> str:
    if task not in pytorch_twins.WORK:
        return "|"
    twin = folder / f"{task}.py"
    twin.write_text(pytorch_twins.twin_of(task))
    command = [warpsmith, "eval", twin, "--json", "--no-counters", "--allow-unfit"]
    evaluation = run(command, folder / f"{task}.pytorch.log")
    compiled = [each["timing"]["median_us"] for each in evaluation.get("baselines", [])]
    times = [evaluation.get("time_us"), *(compiled or [None])]
    return " | ".join(f"{each:.1f}" if each else "failed" for each in times)


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("warpsmith", "folder", "jobs"):
        parser.add_argument(name)
    parser.add_argument("tasks", nargs="+")
    parser.add_argument("--rounds", default="10")
    parser.add_argument("--pytorch", action="store_true")
    given = parser.parse_intermixed_args()
    warpsmith, folder, tasks = given.warpsmith, Path(given.folder), given.tasks
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(given.jobs)) as pool:
        studies = list(
            pool.map(lambda task: run_study(warpsmith, folder, task, given.rounds), tasks)
        )
        others = pool.map(
            lambda t: time_in_pytorch(warpsmith, folder, t) if given.pytorch else "|", tasks
        )
        print(
            "| Task | Reference, µs | Best, µs | Speedup | Of a copy | Candidates | Failed "
            "| Seconds | Eager, µs | torch.compile, µs |\n|---" + "|--:" * 9 + "|"
        )
        speedups = []
        for task, study, other in zip(tasks, studies, others, strict=True):
            reference, *tried = study["candidates"]
            best = study["candidates"][study["best"]["id"]]
            failed = sum(candidate["verdict"] != "correct" for candidate in tried)
            share = f"{best['copy_us'] / best['time_us']:.0%}" if best.get("copy_us") else ""
            speedups.append(best["speedup"])
            print(
                f"| `{Path(task).name}` | {reference['time_us']:.1f} | {best['time_us']:.1f} "
                f"| {best['speedup']:.2f} | {share} | {len(tried)} | {failed} "
                f"| {study['seconds']:.0f} | {other} |",
                flush=True,
            )
    print(f"\nGeometric mean of the speedups: {statistics.geometric_mean(speedups):.2f}")


if __name__ == "__main__":
    main()
