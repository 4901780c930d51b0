file(GLOB game_assets CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/game/assets/*")
talus_copy_assets(game ${game_assets})
target_link_libraries(game PRIVATE $<TARGET_NAME_IF_EXISTS:talus::imgui>)
