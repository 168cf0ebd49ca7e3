warpsmith_library(remote USES ws_support)
list(APPEND WARPSMITH_LINKS "ws_evaluate:ws_remote")
