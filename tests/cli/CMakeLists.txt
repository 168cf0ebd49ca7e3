add_library(ws_program STATIC program.cpp)
target_link_libraries(ws_program PUBLIC ws_testing ws_replay ws_loopback_model ws_study)
warpsmith_compile(ws_program test)

warpsmith_test(tst_cli USES ws_program
    NEEDS warpsmith warpsmith-replay-worker warpsmith-simulated-worker)
warpsmith_test(tst_interruption USES ws_program NEEDS warpsmith warpsmith-replay-worker)
warpsmith_test(tst_emulated_study USES ws_program NEEDS warpsmith warpsmith-replay-worker)
