warpsmith_test(tst_counter_plan USES ws_gpu)
warpsmith_test(tst_source_lines USES ws_gpu ws_worker NEEDS warpsmith-worker LABELS gpu)

# CUPTI loads libnvperf_host.so by its bare name, so this needs the library path that a runner gets.
set(cuda_libraries ${WARPSMITH_CUDA_HOME}/lib64:${WARPSMITH_CUDA_HOME}/extras/CUPTI/lib64)
set_tests_properties(tst_counter_plan PROPERTIES
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${cuda_libraries})
