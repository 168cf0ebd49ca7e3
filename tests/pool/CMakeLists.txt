add_executable(warpsmith-simulated-worker simulated_worker.cpp)
target_link_libraries(warpsmith-simulated-worker PRIVATE ws_worker)
set_target_properties(warpsmith-simulated-worker
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
warpsmith_compile(warpsmith-simulated-worker core)

warpsmith_test(tst_pool USES ws_search_rig ws_program
    NEEDS warpsmith-simulated-worker warpsmith warpsmith-worker)
warpsmith_test(tst_pool_elsewhere SOURCES ../remote/daemons.cpp USES ws_search_rig
    NEEDS warpsmith-worker LABELS heavy)
