#!/bin/sh
# Makes what compile.sh can use again for every candidate of a task: CUDA's headers as each half
# preprocesses them, and as the host's compiler has precompiled them. It sees no candidate.

# shellcheck source=/dev/null
. ./warpsmith_phases.sh
trap ': >ended' EXIT
set -e
: >warpsmith_entry.cu
: >warpsmith_headers_end

# Without this, builds are only slower.
g++ -shared -fPIC -O1 "${0%/*}/early_stubs.cpp" -ldl -o early_stubs.so || true

for half in host device; do
    "preprocess_$half" -fno-working-directory -include warpsmith_headers_end
    sed '/warpsmith_headers_end/,$d' $half.ii >headers.ii
    mv headers.ii $half.ii
done

translate_host host.ii
# What follows the headers is a blank line and the launch stubs.
sed '/warpsmith_entry.cudafe1.stub.c/,$d' warpsmith_entry.cudafe1.cpp | sed '$d' >host.h
compile_host -xc++-header host.h
mv warpsmith_entry.o host.h.gch
# A precompiled header forgets which warnings it had turned off.
grep '^#pragma GCC diagnostic' host.h >warnings.h
