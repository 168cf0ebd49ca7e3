# shellcheck shell=bash
# Finds a CUDA Toolkit or installs one, and checks the driver against it. Needs messages.sh.

# The toolkit's version as a number that compares, as the driver gives it: 12060 for 12.6.
toolkit_version() {
    local banner
    banner=$("$1/bin/nvcc" --version 2>/dev/null) || return
    [[ $banner =~ release\ ([0-9]+)\.([0-9]+) ]] || return
    echo $((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] * 10))
}

version_text() {
    echo "$(($1 / 1000)).$(($1 % 1000 / 10))"
}

# Prints the folder of the machine's own toolkit, if it has one that cmake/CudaToolkit.cmake accepts.
host_toolkit() {
    local nvcc home version
    local -A seen=()
    for nvcc in "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" "${CUDA_PATH:+$CUDA_PATH/bin/nvcc}" \
        "$(command -v nvcc)" /usr/local/cuda/bin/nvcc; do
        [[ -x $nvcc ]] || continue
        home=$(dirname "$(dirname "$(realpath "$nvcc")")")
        [[ -z ${seen[$home]:-} ]] || continue
        seen[$home]=yes

        if ! version=$(toolkit_version "$home"); then
            say "Passing over the toolkit in $home: its nvcc does not run."
        elif ((version < 12060)); then
            say "Passing over CUDA $(version_text "$version") in $home: Warpsmith needs 12.6 or later."
        elif [[ ! -f $home/include/cupti_range_profiler.h &&
            ! -f $home/extras/CUPTI/include/cupti_range_profiler.h ]]; then
            say "Passing over the toolkit in $home: it has no CUPTI Range Profiler."
        else
            echo "$home"
            return
        fi
    done
}

# install_toolkit FOLDER lays NVIDIA's PyPI packages out as a toolkit. The folder appears only once it
# is whole, so an interrupted download is simply done again.
install_toolkit() {
    local home=$1 requirements=${BASH_SOURCE[0]%/*}/cuda-requirements.txt
    local -x PYTHONSAFEPATH=1 # Or Python would import from the folder that the user is in.
    if cmp --silent "$requirements" "$home/requirements.txt"; then
        return
    fi

    say "Installing NVIDIA's CUDA compiler, CUPTI and cuBLAS from PyPI into $home (about 1 GB, under NVIDIA's licence)"
    local staging=$home.partial
    rm -rf "$staging"
    mkdir -p "$staging"
    # pip unpacks into TMPDIR, and the system's may be too small.
    TMPDIR=$staging PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --only-binary :all: \
        --no-warn-conflicts --target "$staging/packages" --requirement "$requirements" >&2 || {
        rm -rf "$staging"
        die "pip could not install the CUDA Toolkit. Check the network and the free disk space," \
            "or set CUDA_HOME to a toolkit of version 12.6 or later."
    }

    # The packages lack the names by which nvcc and the linker look for libraries.
    local toolkit=$staging/packages/nvidia/cu13 library
    ln -s lib "$toolkit/lib64"
    for library in "$toolkit"/lib/*.so.*; do
        [[ -e ${library%.so.*}.so ]] || ln -s "${library##*/}" "${library%.so.*}.so"
    done
    # NVIDIA's licences are in these folders, and stay with the files that they cover.
    mkdir "$toolkit/dist-info"
    mv "$staging"/packages/*.dist-info "$toolkit/dist-info"

    cp "$requirements" "$toolkit/requirements.txt"
    rm -rf "$home"
    mv "$toolkit" "$home"
    rm -rf "$staging"
}

# The newest CUDA version that the driver runs; nothing where there is no driver. Asking the library
# is right in containers, under WSL and with a compatibility package, where the kernel module's
# version is absent or misleads.
driver_version() {
    python3 - 2>/dev/null <<'PYTHON' || true
import ctypes

version = ctypes.c_int()
if ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version)) == 0 and version.value:
    print(version.value)
PYTHON
}

# Only warns: editing, compiling and reading studies need no GPU. A driver runs every toolkit of its
# own major version.
check_driver() {
    local home=$1 driver toolkit
    driver=$(driver_version)
    toolkit=$(toolkit_version "$home")
    if [[ -z $driver ]] || ((driver / 1000 >= toolkit / 1000)); then
        return
    fi

    local -A first_driver=([12]=525 [13]=580)
    local major=$((toolkit / 1000))
    local cure="update the driver to one for CUDA $major"
    if [[ -n ${first_driver[$major]:-} ]]; then
        cure="update the driver to version ${first_driver[$major]} or later"
    fi
    if ((driver >= 12000)); then
        cure+=", or install the CUDA $((driver / 1000)) Toolkit (12.6 at the least), set CUDA_HOME to it and run this again"
    fi
    say "Warning: the NVIDIA driver is too old, so kernels will not run on the GPU."
    say "It supports CUDA $(version_text "$driver"), and the toolkit in $home is $(version_text "$toolkit")."
    say "To use the GPU, $cure."
}
