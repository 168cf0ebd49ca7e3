# Everything that Warpsmith builds against. `packaging/bootstrap` installs what is missing.

set(WARPSMITH_DOWNLOADS ${PROJECT_SOURCE_DIR}/build/downloads
    CACHE PATH "Where sources fetched with pip are kept; build folders share it")

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(simdjson REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

include(CudaToolkit)
include(TreeSitter)

if(WARPSMITH_WITH_QT)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Test LinguistTools)
    find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
    find_path(QSCINTILLA_INCLUDE_DIR Qsci/qsciscintilla.h PATH_SUFFIXES qt6 REQUIRED)
    add_library(qscintilla INTERFACE)
    target_include_directories(qscintilla SYSTEM INTERFACE ${QSCINTILLA_INCLUDE_DIR})
    target_link_libraries(qscintilla INTERFACE ${QSCINTILLA_LIBRARY})
    find_package(Qt6Keychain REQUIRED)
    find_package(Fontconfig REQUIRED)
endif()
