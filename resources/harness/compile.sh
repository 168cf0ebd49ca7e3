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
last_stub_line="#pragma GCC diagnostic pop"
host_code=warpsmith_entry.cudafe1.cpp
device_code=warpsmith_entry.fatbin
room_bytes=262144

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
        [ -e prelude/early_stubs.so ] && export LD_PRELOAD=prelude/early_stubs.so && : >stubs.early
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

# link_with FILE links the library with FILE as its device code. gold takes half the time.
link_with() {
    ln -f "$1" linked.fatbin || return
    { link -fuse-ld=gold >link.log 2>&1 && [ ! -s link.log ]; } || link
}

# Links the library with room for device code that is not yet there, and prints where the room is.
link_with_room() {
    mark=warpsmith_room_for_device_code
    printf %s $mark >room.fatbin && truncate -s $room_bytes room.fatbin &&
        link_with room.fatbin >room.log 2>&1 && [ ! -s room.log ] &&
        LC_ALL=C grep -aboF $mark candidate.so >room.log && [ "$(wc -l <room.log)" = 1 ] &&
        cut -d: -f1 room.log
}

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
until [ -e device.status ] || { [ -s $stub ] && [ "$(tail -n 1 $stub)" = "$last_stub_line" ]; }; do
    sleep 0.003
done
early=$(cksum <$stub)
compile_host_code
status=$?
room=$([ $status = 0 ] && [ ! -e device.status ] && link_with_room)
wait
if [ "$early" != "$(cksum <$stub)" ]; then
    room=
    compile_host_code
    status=$?
fi

cat device.log host.log
[ $status = 0 ] && [ "$(cat device.status)" = 0 ] || exit
if [ -n "$room" ] && [ "$(wc -c <$device_code)" -le $room_bytes ]; then
    dd if=$device_code of=candidate.so bs=$room_bytes seek="$room" oflag=seek_bytes conv=notrunc \
        status=none && : >linked.early
else
    link_with $device_code
fi || exit
rm -f ./*.ii ./*.cudafe1.* ./*.o ./*.cubin ./*.fatbin ./*.log ./*.translated device.status prelude
