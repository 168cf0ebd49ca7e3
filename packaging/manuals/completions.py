"""Completion for bash, zsh and fish."""

import re
import shlex

from interface import Command, Option


def _bash_offer(option: Option) -> str:
    return f"words={shlex.quote(' '.join(option.words))} files={'yes' if option.files else ''}"


def _bash_case(command: Command) -> str:
    flags = " ".join(flag for option in command.flags for flag in option.flags)
    lines = [f"flags={shlex.quote(flags)}", "case $previous in"]
    for option in command.flags:
        if option.value:
            lines.append(f"{'|'.join(option.flags)}) {_bash_offer(option)} ;;")
    words = [sub.name for sub in command.commands]
    words += [word for operand in command.operands for word in operand.words]
    files = "yes" if any(operand.files for operand in command.operands) else ""
    lines += [f"*) words={shlex.quote(' '.join(words))} files={files} ;;", "esac"]
    return "".join(f"        {line}\n" for line in lines)


def bash(program: Command) -> str:
    function = "_" + program.name.replace("-", "_")
    cases = "".join(f"    {sub.name})\n{_bash_case(sub)}        ;;\n" for sub in program.commands)
    return f"""{function}() {{
    local previous=$3 command= flags words files
    ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
    # Bash splits --flag=value into three words.
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    case $command in
{cases}    *)
{_bash_case(program)}        ;;
    esac
    [[ $2 == -* ]] && words=$flags files=
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; [[ $files ]] && compgen -f -- "$2")
    [[ $files ]] && compopt -o filenames 2>/dev/null
    return 0
}}
complete -F {function} {program.name}
"""


def _zsh_escaped(text: str) -> str:
    return re.sub(r"([][:\\])", r"\\\1", text)


def _zsh_offer(option: Option) -> str:
    words = " ".join(option.words)
    if words and option.files:
        return f'{{_alternative "names:name:({words})" "files:file:_files"}}'
    return f"({_zsh_escaped(words)})" if words else "_files" if option.files else " "


def _zsh_arguments(command: Command, more: list[str]) -> str:
    specs = []
    for option in command.flags:
        value = f":{_zsh_escaped(option.value)}:{_zsh_offer(option)}" if option.value else ""
        for flag in option.flags:
            equals = "=" if value and flag.startswith("--") else ""
            specs.append(f"*{flag}{equals}[{_zsh_escaped(option.help)}]{value}")
    for operand in command.operands:
        specs.append(f"{'*' if operand.repeats else ''}:{operand.name}:{_zsh_offer(operand)}")
    return " \\\n    ".join(["_arguments", *map(shlex.quote, specs + more)])


def zsh(program: Command) -> str:
    head = f"#compdef {program.name}\n"
    if not program.commands:
        return f"{head}{_zsh_arguments(program, [])}\n"
    described = " ".join(shlex.quote(f"{sub.name}:{sub.help}") for sub in program.commands)
    cases = "".join(f"{sub.name}) {_zsh_arguments(sub, [])} ;;\n" for sub in program.commands)
    return f"""{head}local context state state_descr line
local -A opt_args
local -a known=({described})
{_zsh_arguments(program, [":command:{_describe command known}", "*::argument:->argument"])}
[[ $state == argument ]] && case $words[1] in
{cases}esac
"""


def _fish_quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _fish_offer(option: Option) -> list[str]:
    words = [f"-a {_fish_quoted(' '.join(option.words))}"] if option.words else []
    return [*words, *(["-F"] if option.files else [])]


def _fish_lines(command: Command, start: str) -> list[str]:
    lines = []
    for option in command.flags:
        names = [f"-l {flag[2:]}" if flag[1] == "-" else f"-s {flag[1:]}" for flag in option.flags]
        value = ["-r" if option.files else "-x", *_fish_offer(option)] if option.value else []
        lines.append(" ".join([start, *names, *value, "-d", _fish_quoted(option.help)]))
    for operand in command.operands:
        if offer := _fish_offer(operand):
            lines.append(" ".join([start, *offer]))
    return lines + [
        f"{start} -a {sub.name} -d {_fish_quoted(sub.help)}" for sub in command.commands
    ]


def fish(program: Command) -> str:
    start = f"complete -c {program.name}"
    first = f"{start} -n __fish_use_subcommand" if program.commands else start
    lines = [f"{start} -f", *_fish_lines(program, first)]
    for sub in program.commands:
        lines += _fish_lines(sub, f"{start} -n 'contains -- {sub.name} (commandline -opc)[2]'")
    return "\n".join(lines) + "\n"
