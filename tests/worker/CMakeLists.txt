warpsmith_test(tst_verdicts USES ws_replay ws_worker NEEDS warpsmith-worker LABELS gpu)
warpsmith_test(tst_compare USES ws_worker)
warpsmith_test(tst_compiling USES ws_replay ws_worker NEEDS warpsmith-worker)
warpsmith_test(tst_timing SOURCES clockwork.cpp USES ws_worker)
