talus_copy_assets(game "${CMAKE_CURRENT_LIST_DIR}/game/sprites.png")
