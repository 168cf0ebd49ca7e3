add_library(ws_fuzz_targets STATIC events.cpp messages.cpp steps.cpp streams.cpp text.cpp)
target_link_libraries(ws_fuzz_targets
    PUBLIC ws_agents ws_device ws_evaluate ws_loopback_model ws_study_builder)
warpsmith_compile(ws_fuzz_targets rig)

warpsmith_test(tst_fuzz USES ws_fuzz_targets)

# The fuzzer has its own copy of the parsers, optimised and with coverage counters. The linker takes
# only the rest from the libraries.
if(WARPSMITH_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    set(parsers
        agents/replies device/outcome_json evaluate/protocol llm/anthropic llm/dialect llm/extract
        llm/failure llm/fences llm/framing llm/json_repair llm/ollama llm/openai llm/reasoning
        llm/scrubber llm/source_scan metrics/metrics_json remote/device_name study/event_decoder
        study/events_json study/plan study/study support/channel support/json support/text
        task/bundle)
    list(TRANSFORM parsers REPLACE .+ ${PROJECT_SOURCE_DIR}/core/\\0.cpp)
    add_executable(warpsmith-fuzzer EXCLUDE_FROM_ALL fuzzer.cpp ${parsers})
    set_target_properties(warpsmith-fuzzer
        PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    target_link_libraries(warpsmith-fuzzer PRIVATE ws_fuzz_targets simdjson::simdjson)
    warpsmith_precompile(fuzzed OPTIONS -O1 -fsanitize=fuzzer)
    warpsmith_compile(warpsmith-fuzzer fuzzed)
    target_link_options(warpsmith-fuzzer PRIVATE -fsanitize=fuzzer)
endif()
