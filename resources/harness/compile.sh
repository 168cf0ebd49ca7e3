#!/bin/sh
# Runs nvcc's phases, as core/worker/phases.cpp has written them down, with the host's half beside
# the device's. Whoever runs this falls back on nvcc itself if it fails.
#
# Given a folder that prelude.sh fills, it starts before candidate.cu exists, reads CUDA's headers,
# and goes on when descriptor 3 is closed.

# shellcheck source=/dev/null
. ./warpsmith_phases.sh
prelude=$1
stub=warpsmith_entry.cudafe1.stub.c
host_code=warpsmith_entry.cudafe1.cpp

# after START FILE prints what follows START's text in FILE, and fails if FILE begins otherwise.
after() {
    size=$(wc -c <"$1")
    cmp -s -n "$size" "$1" "$2" && tail -c +$((size + 1)) "$2"
}

# translate host|device
translate() {
    if [ -z "$prelude" ]; then
        "preprocess_$1" && "translate_$1" "$1.ii"
        return
    fi
    rest=$1.rest.ii
    : >gate.ii
    { cat "prelude/$1.ii" && printf '#include "%s"\n' gate.ii "$rest"; } >"$1.parts.ii"
    # The preprocessor waits for the end of descriptor 3. The front end reads only plain files, so
    # it is made to wait on printing the gate's name into a pipe that is already full.
    {
        head -c 2097152 /dev/zero &
        "translate_$1" --trace_includes "$1.parts.ii" 2>&1
        echo $? >"$1.translated"
    } | {
        "preprocess_$1" -fno-working-directory -include /dev/fd/3 &&
            after "prelude/$1.ii" "$1.ii" >"$1.checked.ii" && mv "$1.checked.ii" "$rest"
        tr -d '\000' | grep -avxF -e gate.ii -e "$rest"
    }
    [ "$(cat "$1.translated")" = 0 ]
}

compile_host_code() {
    if [ -n "$prelude" ] && after prelude/host.h $host_code >host.rest.ii; then
        : >headers.reused
        compile_host host.rest.ii -include prelude/host.h -include prelude/warnings.h
    else
        compile_host $host_code
    fi
} >host.log 2>&1

if [ -n "$prelude" ]; then
    ln -s "$prelude" prelude
    until [ -e prelude/ended ]; do
        sleep 0.02
    done
fi

{
    translate device && assemble && package
    echo $? >device.status
} >device.log 2>&1 &
translate host || exit

# The device's compiler writes the launch stubs long before it has optimised the kernels.
until [ -s $stub ] || [ -e device.status ]; do
    sleep 0.003
done
early=$(cksum <$stub)
compile_host_code
status=$?
wait
if [ "$early" != "$(cksum <$stub)" ]; then
    compile_host_code
    status=$?
fi

cat device.log host.log
[ $status = 0 ] && [ "$(cat device.status)" = 0 ] || exit
# gold takes half the time, where there is one.
link -fuse-ld=gold >link.log 2>&1 && [ ! -s link.log ] || link || exit
rm -f ./*.ii ./*.cudafe1.* ./*.o ./*.cubin ./*.fatbin ./*.log ./*.translated device.status prelude
