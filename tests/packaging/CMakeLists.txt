warpsmith_test(tst_setup USES ws_program NEEDS warpsmith-installable LABELS window)
