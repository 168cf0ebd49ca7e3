# CPack's settings for the .deb and the archive. Both start as what `cmake --install` lays out, to
# which FinishPackage.cmake adds what only one of them has.

set(packaging ${PROJECT_SOURCE_DIR}/packaging)

set(CPACK_GENERATOR DEB TXZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME warpsmith)
set(CPACK_PACKAGE_FILE_NAME warpsmith-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench in which agents tune GPU kernels")
set(CPACK_PACKAGE_DESCRIPTION [[
A Judge reads a CUDA or Triton kernel's hardware counters and names its
bottleneck, a Coder rewrites it, and every candidate is checked, timed and
profiled. You accept, edit or veto each step, in a window or a terminal.

It needs neither a GPU nor an API key. It does need NVIDIA's CUDA compiler,
which "warpsmith setup cuda" fetches if the machine has none.]])
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/FinishPackage.cmake)
set(CPACK_WARPSMITH_PACKAGING ${packaging})
set(CPACK_WARPSMITH_QT_PLUGINS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})
set(CPACK_WARPSMITH_QT_TRANSLATIONS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS})

set(WARPSMITH_MAINTAINER Warpsmith CACHE STRING "Who answers for the .deb, as: Name <address>")
set(CPACK_DEBIAN_PACKAGE_MAINTAINER ${WARPSMITH_MAINTAINER})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# These are what the programs start or load; dpkg-shlibdeps adds what they link.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "bubblewrap, ca-certificates, fonts-dejavu-core, g++, qt6-qpa-plugins")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
    python3-pip python3-venv python3-dev # warpsmith setup, and Python tasks
    openssh-client qt6-wayland qt6-translations-l10n fonts-wqy-microhei)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, gnome-keyring, slurm-client")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    ${packaging}/debian/postinst ${packaging}/debian/prerm ${packaging}/debian/postrm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
