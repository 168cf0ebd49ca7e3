# What `cmake --install` lays out. The programs find each part from their own place, so the folders'
# names are fixed: see core/support/installation.h.

set(programs warpsmith)
if(WARPSMITH_WITH_QT)
    list(APPEND programs warpsmith-ui)
endif()

# In every build, since a worker that is copied to another host takes its libraries along.
# CMake would pad a build's own search path with empty entries, which mean the current folder.
set(private_libraries $ORIGIN/../lib/warpsmith)
set_target_properties(${programs} warpsmith-worker warpsmith-bridge PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${private_libraries} INSTALL_RPATH_USE_LINK_PATH ON)
set_property(TARGET warpsmith-bridge APPEND PROPERTY INSTALL_RPATH $ORIGIN)

install(TARGETS ${programs} warpsmith-worker DESTINATION bin)
install(TARGETS warpsmith-bridge DESTINATION lib/warpsmith)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/ DESTINATION share/warpsmith
    PATTERN __pycache__ EXCLUDE
    REGEX "/(setup/install|apparmor/allow)$" PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# The manual pages and the completions are written from what the programs say of themselves.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(manuals ${CMAKE_CURRENT_BINARY_DIR}/share)
file(GLOB writers CONFIGURE_DEPENDS manuals/*)
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE program_files)
add_custom_command(OUTPUT ${manuals}/man/man1/warpsmith.1
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${manuals}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/manuals/write.py ${manuals} ${program_files}
    DEPENDS ${programs} ${writers}
    COMMENT "Writing the manual pages and the shells' completions"
    VERBATIM)
add_custom_target(warpsmith-installable ALL DEPENDS ${manuals}/man/man1/warpsmith.1)
install(DIRECTORY ${manuals}/ DESTINATION share)

set(documents share/doc/warpsmith)
install(FILES ${PROJECT_SOURCE_DIR}/README.md copyright DESTINATION ${documents})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})

# The notices of what is compiled into the programs.
foreach(source IN LISTS WARPSMITH_PARSER_SOURCES)
    install(FILES ${WARPSMITH_DOWNLOADS}/${source}/LICENSE
        DESTINATION ${documents}/licences RENAME ${source}.txt)
endforeach()
foreach(package libcli11-dev libdtl-dev libfmt-dev libsimdjson-dev libsqlitecpp-dev
        libtomlplusplus-dev nlohmann-json3-dev)
    if(EXISTS /usr/share/doc/${package}/copyright)
        install(FILES /usr/share/doc/${package}/copyright
            DESTINATION ${documents}/licences RENAME ${package}.txt)
    endif()
endforeach()

if(WARPSMITH_WITH_QT)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/share/warpsmith-translations DESTINATION share)
    install(FILES desktop/warpsmith.desktop DESTINATION share/applications)
    install(FILES desktop/warpsmith.xml DESTINATION share/mime/packages)
    set(icon ${PROJECT_SOURCE_DIR}/resources/icons/warpsmith)
    install(FILES ${icon}.svg DESTINATION share/icons/hicolor/scalable/apps)
    install(FILES ${icon}.png DESTINATION share/icons/hicolor/256x256/apps)
    include(Packages)
endif()
