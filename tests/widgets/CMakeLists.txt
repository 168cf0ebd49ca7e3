add_library(ws_desk STATIC desk.cpp made_up.cpp)
target_link_libraries(ws_desk PUBLIC ws_widgets ws_replay ws_testing)
warpsmith_compile(ws_desk window_test)

warpsmith_test(tst_review USES ws_desk NEEDS warpsmith-replay-worker)
warpsmith_test(tst_reviewing USES ws_desk NEEDS warpsmith-replay-worker)
warpsmith_test(tst_panels USES ws_desk NEEDS warpsmith-replay-worker)
warpsmith_test(tst_python_tasks_window USES ws_desk NEEDS warpsmith-replay-worker)
warpsmith_test(tst_strategies_window USES ws_desk NEEDS warpsmith-replay-worker)
warpsmith_test(tst_charts USES ws_desk NEEDS warpsmith-replay-worker)
warpsmith_test(tst_docks USES ws_desk NEEDS warpsmith-replay-worker)
warpsmith_test(tst_habits USES ws_desk NEEDS warpsmith-replay-worker)
warpsmith_test(tst_workbench USES ws_desk ws_loopback_model
    NEEDS warpsmith-replay-worker warpsmith-worker)

warpsmith_test(tst_ui_program USES ws_replay ws_study Qt6::Widgets
    NEEDS warpsmith-replay-worker warpsmith-ui)
target_compile_definitions(tst_ui_program PRIVATE UI_PROGRAM="$<TARGET_FILE:warpsmith-ui>")
warpsmith_test(tst_tuning USES ws_desk ws_loopback_model
    NEEDS warpsmith-replay-worker warpsmith-worker)
warpsmith_test(tst_keychain USES ws_desk ws_loopback_model NEEDS warpsmith-replay-worker LABELS heavy)
warpsmith_test(tst_emulated_window USES ws_desk NEEDS warpsmith-worker)
warpsmith_test(tst_pytorch_window USES ws_desk NEEDS warpsmith-worker LABELS heavy)
warpsmith_test(tst_source_window USES ws_desk NEEDS warpsmith-worker)
warpsmith_test(tst_classroom USES ws_desk NEEDS warpsmith-replay-worker warpsmith-worker)
warpsmith_test(tst_languages SOURCES wording_walk.cpp USES ws_desk ws_study_builder
    NEEDS warpsmith-replay-worker)
warpsmith_test(tst_workers_window USES ws_desk ws_loopback_model NEEDS warpsmith-simulated-worker)
