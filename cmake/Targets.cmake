# Helpers that give every library, program and test the same settings.

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
    # ccache leaves code with a precompiled header alone unless it may overlook these two.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

include(CheckLinkerFlag)
# Not mold: Debian 12's makes a program that cannot start, if its code ends just short of a page.
check_linker_flag(CXX -fuse-ld=lld WARPSMITH_HAS_LLD)
if(WARPSMITH_HAS_LLD)
    add_link_options(-fuse-ld=lld)
endif()

# Python loads much of the core as one shared library.
add_compile_options(-fPIC -fno-semantic-interposition)

# warpsmith_compile(TARGET KIND) gives TARGET our warnings, and the optimiser and the precompiled
# header of a kind that Precompiled.cmake lists.
function(warpsmith_compile target kind)
    get_target_property(options pch_${kind} WARPSMITH_OPTIONS)
    target_compile_options(${target} PRIVATE ${options})
    target_precompile_headers(${target} REUSE_FROM pch_${kind})
    # Designated initialisers leave members at their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
    if(WARPSMITH_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

function(warpsmith_sources variable folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# warpsmith_library(NAME [KIND kind] USES targets... PRIVATE targets...) builds the folder NAME as
# ws_NAME.
function(warpsmith_library name)
    cmake_parse_arguments(ARG "" "KIND" "USES;PRIVATE" KIND core ${ARGN})
    warpsmith_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    add_library(ws_${name} STATIC ${sources})
    set_target_properties(ws_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(ws_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(ws_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE})
    warpsmith_compile(ws_${name} ${ARG_KIND})
endfunction()

# warpsmith_program(NAME FOLDER KIND targets...)
function(warpsmith_program name folder kind)
    warpsmith_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    add_executable(${name} ${sources})
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE ${ARGN})
    warpsmith_compile(${name} ${kind})
endfunction()

# warpsmith_test(NAME [SOURCES more...] USES targets... [NEEDS programs...] [LABELS labels...])
# builds NAME.cpp as a Qt Test. The label "heavy" leaves it to `packaging/bootstrap test --all`.
function(warpsmith_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;NEEDS;LABELS" ${ARGN})
    add_executable(${name} ${name}.cpp ${ARG_SOURCES})
    set_target_properties(${name} PROPERTIES
        AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    target_link_libraries(${name} PRIVATE ws_testing ${ARG_USES})
    if(ws_desk IN_LIST ARG_USES OR Qt6::Widgets IN_LIST ARG_USES)
        warpsmith_compile(${name} window_test)
        list(APPEND ARG_LABELS window)
    else()
        warpsmith_compile(${name} test)
        if(NOT heavy IN_LIST ARG_LABELS AND NOT window IN_LIST ARG_LABELS)
            add_dependencies(warpsmith-core-tests ${name})
        endif()
    endif()
    add_dependencies(warpsmith-tests ${name})
    if(ARG_NEEDS)
        add_dependencies(${name} ${ARG_NEEDS})
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES
        LABELS "${ARG_LABELS}" TIMEOUT 1200 FIXTURES_REQUIRED sanitizer_reports
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_FUNCTION_TIMEOUT=900000")
endfunction()
