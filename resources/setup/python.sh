# shellcheck shell=bash
# Needs messages.sh.

# install_pytorch FOLDER makes a virtual environment with PyTorch and Triton.
install_pytorch() {
    local venv=$1 requirements=${BASH_SOURCE[0]%/*}/python-requirements.txt
    local -x PYTHONSAFEPATH=1 # Or Python would import from the folder that the user is in.
    if [[ -L $venv ]]; then
        say "Using the environment that $venv links to, as it is."
        return
    fi
    if cmp --silent "$requirements" "$venv/requirements.txt"; then
        return
    fi
    say "Installing PyTorch and Triton into $venv (about 5 GB)"
    { python3 -m venv "$venv" &&
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            --requirement "$requirements"; } >&2 || {
        # The programs would prefer half an environment to a whole one on the PATH.
        [[ -f $venv/requirements.txt ]] || rm -rf "$venv"
        die "PyTorch could not be installed, as shown above. It needs Python 3.11 or later with venv."
    }
    cp "$requirements" "$venv/requirements.txt"
}
