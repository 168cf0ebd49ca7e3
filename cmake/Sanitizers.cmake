# The build type of the presets `asan` and `tsan`. It is unoptimised, because instrumented code is
# slow to optimise, and keeps only the line tables that a report needs.

set(WARPSMITH_SANITIZE "" CACHE STRING "What to pass to -fsanitize, such as address,undefined")
set(WARPSMITH_ANALYSIS_KIND core)
if(NOT WARPSMITH_SANITIZE)
    return()
endif()

# The parser and the analyses of source code would take too long to test, unoptimised.
set(WARPSMITH_ANALYSIS_KIND hot)
add_compile_options($<$<COMPILE_LANGUAGE:C>:-O1>)

add_compile_options(-fsanitize=${WARPSMITH_SANITIZE} -fno-sanitize-recover=all -g1
    -fno-omit-frame-pointer)
add_link_options(-fsanitize=${WARPSMITH_SANITIZE})
if(WARPSMITH_SANITIZE MATCHES address)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Otherwise ccache cannot tell that a precompiled header is the same as before.
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Xclang=-fno-pch-timestamp>")
    if(WARPSMITH_SANITIZE MATCHES undefined)
        # The only C is tree-sitter's, whose grammars define `f()` where it calls `f(void)`.
        add_compile_options($<$<COMPILE_LANGUAGE:C>:-fno-sanitize=function>)
    endif()
endif()
