if(NOT WARPSMITH_SANITIZE)
    return()
endif()

target_sources(warpsmith-worker PRIVATE worker_options.cpp)
if(WARPSMITH_SANITIZE MATCHES thread)
    target_sources(ws_testing PRIVATE qt_under_tsan.cpp)
    target_link_options(ws_testing INTERFACE LINKER:-u,warpsmithQtUnderTsan)
endif()

# A test may not notice that a program which it started has died of a finding. So the test presets
# send every report to one folder, and a run fails unless that stays empty.
set(reports ${PROJECT_BINARY_DIR}/reports)
add_test(NAME forget_reports COMMAND sh -c [[rm -rf "$0" && mkdir "$0"]] ${reports})
add_test(NAME no_reports COMMAND sh -c [[! grep -r "" "$0"]] ${reports})
set_tests_properties(forget_reports PROPERTIES FIXTURES_SETUP sanitizer_reports)
set_tests_properties(no_reports PROPERTIES FIXTURES_CLEANUP sanitizer_reports)
