warpsmith_test(tst_protocol USES ws_replay NEEDS warpsmith-replay-worker)
warpsmith_test(tst_transports SOURCES checksum.cpp daemons.cpp USES ws_evaluate
    NEEDS warpsmith warpsmith-worker LABELS heavy)
