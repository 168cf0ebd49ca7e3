# shellcheck shell=sh
# The start of each script that the client feeds to a POSIX sh on another machine. The script shares
# standard input and output with the worker that follows it, so it reads only what it has asked for.

# One line for the client, which skips whatever else is printed before the worker starts.
say() {
    printf '\n@warpsmith %s\n' "$(printf '%s' "$*" | tr '\n' ' ')"
}

# give_up KIND DETAIL: the client knows the cure for each kind.
give_up() {
    say failed "$@"
    exit 1
}

# A shell that ssh starts reads no profile, so this is the place for "module load cuda".
read_settings() {
    settings=${XDG_CONFIG_HOME:-$HOME/.config}/warpsmith/worker.sh
    if [ -r "$settings" ]; then
        # shellcheck source=/dev/null
        . "$settings" </dev/null >&2
    fi
}

say here
read_settings
