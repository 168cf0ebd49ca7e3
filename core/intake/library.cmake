warpsmith_library(intake KIND ${WARPSMITH_ANALYSIS_KIND} USES ws_builtin)
list(APPEND WARPSMITH_LINKS "warpsmith:ws_intake" "ws_widgets:ws_intake")
