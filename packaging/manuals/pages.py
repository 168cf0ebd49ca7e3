"""Manual pages: one for each program, and one for each of its commands."""

from pathlib import Path

from interface import Command, Option

HERE = Path(__file__).parent


def _text(text: str) -> str:
    escaped = text.replace("\\", r"\e").replace("-", r"\-").replace("`", "'").replace("'", r"\(aq")
    return "\n".join(r"\&" + line if line[:1] == "." else line for line in escaped.splitlines())


def _synopsis(command: Command, call: str) -> str:
    words = ["[OPTION...]", *(["COMMAND ..."] if command.commands else [])]
    for operand in command.operands:
        word = operand.name + ("..." if operand.repeats else "")
        words.append(word if operand.required else f"[{word}]")
    return f".B {_text(call)}\n{_text(' '.join(words))}"


def _entry(option: Option) -> str:
    head = ", ".join(rf"\fB{_text(flag)}\fR" for flag in option.flags)
    value = option.value if option.flags else option.name
    notes = [option.help.rstrip(".") + "."] if option.help else []
    if option.default:
        notes.append(f"The default is {option.default}.")
    if option.required and option.flags:
        notes.append("Required.")
    label = " ".join(filter(None, [head, value and rf"\fI{_text(value)}\fR"]))
    return f".TP\n{label}\n{_text(' '.join(notes))}"


def _page(command: Command, call: str, version: str, ending: str) -> str:
    name = call.replace(" ", "-")
    summary = command.help.removeprefix("Warpsmith: ").rstrip(".")
    parts = [
        f'.TH {name.upper()} 1 "" "Warpsmith {version}" "Warpsmith"',
        ".nh\n.ad l",
        f".SH NAME\n{_text(name)} \\- {_text(summary[0].lower() + summary[1:])}",
        f".SH SYNOPSIS\n{_synopsis(command, call)}",
    ]
    if command.footer and " " not in call:
        parts.append(".SH DESCRIPTION\n" + _text(command.footer).replace("\n", "\n.PP\n"))
    if command.commands:
        parts.append(".SH COMMANDS")
        for sub in command.commands:
            parts.append(
                f".TP\n.B {sub.name}\n{_text(sub.help)}. See\n.BR {name}\\-{sub.name} (1)."
            )
    if command.operands:
        parts += [".SH OPERANDS", *map(_entry, command.operands)]
    parts.append(".SH OPTIONS")
    for number, group in enumerate(dict.fromkeys(flag.group for flag in command.flags)):
        if number > 0:
            parts.append(f".SS {_text(group)}")
        parts += [_entry(flag) for flag in command.flags if flag.group == group]
    return "\n".join([*parts, ending])


def pages(programs: list[Command], version: str) -> dict[str, str]:
    """Each page's text, by the name of its file."""
    first = programs[0]
    back = ".SH SEE ALSO\n.BR warpsmith (1)\n"
    written = {
        "warpsmith-worker.1": (HERE / "worker.man").read_text().replace("@VERSION@", version)
    }
    for program in programs:
        ending = (HERE / "ending.man").read_text() if program is first else back
        written[f"{program.name}.1"] = _page(program, program.name, version, ending)
        for command in program.commands:
            call = f"{program.name} {command.name}"
            written[f"{program.name}-{command.name}.1"] = _page(command, call, version, back)
    return written
