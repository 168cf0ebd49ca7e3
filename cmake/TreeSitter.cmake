# Debian packages no CUDA grammar, and its tree-sitter is too old for the published one, so both
# come as source from their makers' Python packages.

set(WARPSMITH_PARSER_SOURCES tree-sitter-0.25.2 tree_sitter_cuda-0.21.2 tree_sitter_python-0.23.6)
set(runtime ${WARPSMITH_DOWNLOADS}/tree-sitter-0.25.2/tree_sitter/core/lib)
set(grammar ${WARPSMITH_DOWNLOADS}/tree_sitter_cuda-0.21.2/src)
set(python ${WARPSMITH_DOWNLOADS}/tree_sitter_python-0.23.6/src)

if(NOT EXISTS ${runtime}/src/lib.c OR NOT EXISTS ${grammar}/parser.c OR NOT EXISTS ${python}/parser.c)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    message(STATUS "Fetching tree-sitter and its grammars with pip")
    execute_process(
        COMMAND ${Python3_EXECUTABLE} -m pip download --quiet --no-deps --dest ${WARPSMITH_DOWNLOADS}
            --requirement ${PROJECT_SOURCE_DIR}/packaging/parser-requirements.txt
        RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "pip could not fetch tree-sitter. Install python3-pip and check the network.")
    endif()
    file(GLOB archives ${WARPSMITH_DOWNLOADS}/tree?sitter*.tar.gz)
    foreach(archive IN LISTS archives)
        # Not file(ARCHIVE_EXTRACT), which unpacks nothing under a non-ASCII path in the C locale.
        execute_process(COMMAND ${CMAKE_COMMAND} -E tar xf ${archive}
            WORKING_DIRECTORY ${WARPSMITH_DOWNLOADS} COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endif()

add_library(tree_sitter_cuda STATIC ${runtime}/src/lib.c ${grammar}/parser.c ${grammar}/scanner.c)
target_include_directories(tree_sitter_cuda SYSTEM PUBLIC ${runtime}/include)
target_compile_definitions(tree_sitter_cuda PRIVATE _POSIX_C_SOURCE=200112L _DEFAULT_SOURCE)
set_source_files_properties(${runtime}/src/lib.c PROPERTIES INCLUDE_DIRECTORIES ${runtime}/src)

# The archive of 0.25 lacks the Python grammar's scanner, and this one lacks tree-sitter's headers.
# The CUDA grammar's serve: two names have changed since, and the runtime reads both layouts.
add_library(tree_sitter_python STATIC ${python}/parser.c ${python}/scanner.c)
target_include_directories(tree_sitter_python PRIVATE ${grammar})
target_compile_definitions(tree_sitter_python PRIVATE version=abi_version TSFieldMapSlice=TSMapSlice)
target_compile_options(tree_sitter_python PRIVATE -Wno-incompatible-pointer-types)
