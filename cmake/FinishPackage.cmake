# CPack runs this once it has installed into its staging folder, and before it packs that.

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
if(CPACK_GENERATOR STREQUAL DEB)
    set(command debian/finish ${prefix} ${CPACK_PACKAGE_VERSION} ${CPACK_DEBIAN_PACKAGE_MAINTAINER})
else()
    set(command archive/bundle ${prefix} ${CPACK_WARPSMITH_QT_PLUGINS} ${CPACK_WARPSMITH_QT_TRANSLATIONS})
endif()
execute_process(COMMAND ${CPACK_WARPSMITH_PACKAGING}/${command} COMMAND_ERROR_IS_FATAL ANY)
