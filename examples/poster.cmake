talus_copy_assets(poster "${CMAKE_CURRENT_LIST_DIR}/logo.svg")
