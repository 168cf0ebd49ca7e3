# Parsing the standard library, JSON and Qt took most of a build's time, so targets share a few
# precompiled headers. One serves only targets with the flags that it was compiled with.

set(standard_headers
    <algorithm> <array> <atomic> <charconv> <chrono> <cmath> <condition_variable> <deque>
    <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <random> <ranges> <set>
    <span> <sstream> <stop_token> <string> <string_view> <thread> <unordered_map> <variant> <vector>
    <fmt/format.h> <nlohmann/json.hpp>)
set(widget_headers
    <QAbstractTableModel> <QAction> <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QDialog>
    <QHeaderView> <QLabel> <QLineEdit> <QMainWindow> <QPainter> <QPlainTextEdit> <QPushButton>
    <QSpinBox> <QSplitter> <QStyledItemDelegate> <QTabWidget> <QToolButton> <QTreeView>)

set(nothing ${PROJECT_BINARY_DIR}/precompiled.cpp)
file(CONFIGURE OUTPUT ${nothing} CONTENT "")

# warpsmith_precompile(KIND [OPTIONS flags...] [USES targets...] [HEADERS more...])
function(warpsmith_precompile kind)
    cmake_parse_arguments(ARG "" "" "OPTIONS;USES;HEADERS" ${ARGN})
    add_library(pch_${kind} OBJECT EXCLUDE_FROM_ALL ${nothing})
    target_link_libraries(pch_${kind} PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${ARG_USES})
    target_compile_options(pch_${kind} PRIVATE ${ARG_OPTIONS})
    target_precompile_headers(pch_${kind} PRIVATE ${standard_headers} ${ARG_HEADERS})
    set_target_properties(pch_${kind} PROPERTIES WARPSMITH_OPTIONS "${ARG_OPTIONS}")
endfunction()

# Most of the code waits on a compiler, a device or a person, so a release build optimises it
# lightly and the first build stays short. Hot code gets the full optimiser, and tests get none.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
set(CMAKE_C_FLAGS_RELEASE "-O1 -DNDEBUG")
warpsmith_precompile(core)
warpsmith_precompile(hot OPTIONS $<$<CONFIG:Release>:-O3> $<$<CONFIG:Sanitized>:-O1>)
if(WARPSMITH_WITH_QT)
    # Without the definitions for QFINDTESTDATA, which differ from folder to folder.
    set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
    warpsmith_precompile(window USES Qt6::Widgets HEADERS ${widget_headers})
    warpsmith_precompile(rig OPTIONS -O0)
    warpsmith_precompile(test OPTIONS -O0 USES Qt6::Test HEADERS <QTest>)
    warpsmith_precompile(window_test OPTIONS -O0 USES Qt6::Test Qt6::Widgets
        HEADERS <QTest> ${widget_headers})
endif()
