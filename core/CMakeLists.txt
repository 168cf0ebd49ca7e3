# One library a folder. Each names only the layers below it, so the linker keeps imports one-way.

warpsmith_library(support USES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(ws_support PRIVATE WARPSMITH_VERSION="${PROJECT_VERSION}")

warpsmith_library(metrics USES ws_support PRIVATE tomlplusplus::tomlplusplus)
warpsmith_library(task USES ws_support PRIVATE tomlplusplus::tomlplusplus)
warpsmith_library(study USES ws_task ws_metrics
    PRIVATE SQLiteCpp SQLite::SQLite3 simdjson::simdjson)
warpsmith_library(llm USES ws_support PRIVATE CURL::libcurl)
warpsmith_library(builtin KIND ${WARPSMITH_ANALYSIS_KIND} USES ws_task ws_metrics
    PRIVATE tree_sitter_cuda tree_sitter_python)
warpsmith_library(evaluate USES ws_task ws_metrics)
warpsmith_library(agents USES ws_study ws_llm ws_builtin)
warpsmith_library(search USES ws_agents ws_evaluate)

# The worker's side of the protocol. Only these see CUDA's headers.
warpsmith_library(sandbox USES ws_support)
warpsmith_library(device USES ws_metrics ws_task ws_sandbox ${CMAKE_DL_LIBS}
    PRIVATE cuda_headers)
warpsmith_library(gpu USES ws_device cuda_headers)
warpsmith_embed_ptx(ws_gpu gpu/job_kernels.cu jobKernels)
warpsmith_library(emulator KIND hot USES ws_device PRIVATE cuda_headers tomlplusplus::tomlplusplus)
warpsmith_library(worker USES ws_device ws_evaluate)
set_source_files_properties(worker/host_store.cpp
    PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;$<$<CONFIG:Sanitized>:-O1>"
    SKIP_PRECOMPILE_HEADERS ON)

# The other folders declare themselves. Each adds "user:library" to WARPSMITH_LINKS for its users.
file(GLOB libraries CONFIGURE_DEPENDS */library.cmake)
foreach(library IN LISTS libraries)
    include(${library})
endforeach()
set(WARPSMITH_LINKS ${WARPSMITH_LINKS} PARENT_SCOPE)
