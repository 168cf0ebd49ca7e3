"""Writes the programs' manual pages and completions. Usage: write.py SHARE_FOLDER PROGRAM..."""

import subprocess
import sys
from pathlib import Path

import completions
from interface import ask
from pages import pages


def main(share: Path, paths: list[str]) -> None:
    version = subprocess.check_output([paths[0], "--version"], text=True).split()[-1]
    programs = [ask(path) for path in paths]
    files = {f"man/man1/{name}": text for name, text in pages(programs, version).items()}
    for program in programs:
        files[f"bash-completion/completions/{program.name}"] = completions.bash(program)
        files[f"zsh/site-functions/_{program.name}"] = completions.zsh(program)
        files[f"fish/vendor_completions.d/{program.name}.fish"] = completions.fish(program)
    for name, text in files.items():
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        (share / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
