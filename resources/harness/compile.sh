#!/bin/sh
# Runs nvcc's phases, as core/worker/phases.cpp has written them down, with the host's half beside
# the device's. Whoever runs this falls back on nvcc itself if it fails.

# shellcheck source=/dev/null
. ./warpsmith_phases.sh
stub=warpsmith_entry.cudafe1.stub.c

{
    preprocess_device && compile_device && assemble && package
    echo $? >device.status
} >device.log 2>&1 &
preprocess_host && split_host || exit

# The device's compiler writes the launch stubs long before it has optimised the kernels.
until [ -s $stub ] || [ -e device.status ]; do
    sleep 0.005
done
early=$(cksum <$stub)
compile_host >host.log 2>&1
status=$?
wait
if [ "$early" != "$(cksum <$stub)" ]; then
    compile_host >host.log 2>&1
    status=$?
fi

cat device.log host.log
[ $status = 0 ] && [ "$(cat device.status)" = 0 ] && link || exit
rm -f ./*.ii ./*.cudafe1.* ./*.o ./*.cubin ./*.fatbin ./*.log device.status
