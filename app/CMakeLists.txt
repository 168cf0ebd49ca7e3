warpsmith_program(warpsmith-worker worker core ws_worker ws_gpu
    $<LINK_LIBRARY:WHOLE_ARCHIVE,ws_emulator>)
# Only candidates call the emulator's stand-ins for CUDA's runtime: see core/device/stand_in.h.
target_link_options(warpsmith-worker PRIVATE LINKER:--export-dynamic-symbol=__wrap_*)

# The same runner as a library, which Python loads from beside the worker.
warpsmith_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/bridge)
add_library(warpsmith-bridge MODULE ${sources})
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/bridge/exports.map)
set_target_properties(warpsmith-bridge PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} LINK_DEPENDS ${exports})
target_include_directories(warpsmith-bridge PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(warpsmith-bridge PRIVATE ws_worker ws_gpu
    $<LINK_LIBRARY:WHOLE_ARCHIVE,ws_emulator>)
target_link_options(warpsmith-bridge PRIVATE LINKER:--version-script=${exports}
    $<$<NOT:$<CONFIG:Sanitized>>:LINKER:--no-undefined>)
warpsmith_compile(warpsmith-bridge core)
add_dependencies(warpsmith-worker warpsmith-bridge)

warpsmith_program(warpsmith cli core ws_search CLI11::CLI11)
add_dependencies(warpsmith warpsmith-worker)

if(WARPSMITH_WITH_QT)
    warpsmith_program(warpsmith-ui ui window ws_widgets CLI11::CLI11 Fontconfig::Fontconfig)
    target_sources(warpsmith-ui PRIVATE cli/run_flags.cpp)
    add_dependencies(warpsmith-ui warpsmith-worker)
endif()
