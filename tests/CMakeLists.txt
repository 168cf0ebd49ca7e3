find_package(rapidcheck REQUIRED)

add_custom_target(warpsmith-tests)
# Those that need no window and are not heavy, which is what the sanitizer presets build.
add_custom_target(warpsmith-core-tests)

warpsmith_library(testing KIND test USES ws_support Qt6::Test)
# Its private memory file must be set up even in a test that calls nothing of it.
target_link_options(ws_testing INTERFACE LINKER:-u,warpsmithPrivateMemory)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
