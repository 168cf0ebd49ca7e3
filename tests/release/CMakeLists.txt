warpsmith_test(tst_promises USES ws_program ws_search SQLiteCpp SQLite::SQLite3
    NEEDS warpsmith warpsmith-replay-worker warpsmith-simulated-worker)
