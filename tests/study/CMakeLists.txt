# Studies written in memory, for any test that needs one: #include "study/study_builder.h".
add_library(ws_study_builder STATIC study_builder.cpp)
target_include_directories(ws_study_builder PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ws_study_builder PUBLIC ws_study)
warpsmith_compile(ws_study_builder rig)

warpsmith_test(tst_study USES ws_study_builder SQLiteCpp SQLite::SQLite3)
warpsmith_test(tst_large_study USES ws_study_builder SQLiteCpp SQLite::SQLite3)
warpsmith_test(tst_file_faults USES ws_memory_rig SQLiteCpp SQLite::SQLite3)
