# shellcheck shell=bash
# What the set-up scripts share. They report on standard error, which leaves standard output to
# whatever they start.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
# shellcheck disable=SC2034 # The scripts that source this file use it.
build=$root/build

# shellcheck source=resources/setup/messages.sh
source "$root/resources/setup/messages.sh"

# Prints those of the given Debian packages that are not installed. "a|b" takes either, and asks for a.
missing_packages() {
    local installed wanted
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
    for wanted in "$@"; do
        if ! grep -qxF "installed ${wanted//|/$'\n'installed }" <<<"$installed"; then
            echo "${wanted%%|*}"
        fi
    done
}

# Installs those of the given packages that are missing. Nothing else in the set-up needs root.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This system has no apt, so its packages are not checked. docs/install.md lists them."
        return
    fi

    local missing
    mapfile -t missing < <(missing_packages "$@")
    if ((${#missing[@]} == 0)); then
        return
    fi

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    local by_hand="apt-get install --no-install-recommends ${missing[*]}"
    if ((EUID == 0)); then
        say "Installing with apt: ${missing[*]}"
    elif command -v sudo >/dev/null; then
        say "Installing with sudo and apt: ${missing[*]}"
        apt=(sudo "${apt[@]}")
    else
        die "packages are missing and there is no sudo. Run this as root, then try again: $by_hand"
    fi

    # One unreachable third-party source fails the update, though the system's own lists arrived.
    "${apt[@]}" update >&2 || say "Not every package list could be updated; going on with those here."
    "${apt[@]}" install --yes --no-install-recommends --no-remove "${missing[@]}" >&2 ||
        die "apt failed, as shown above. Once this works as root, try again: $by_hand"
}
