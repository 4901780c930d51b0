# The test plays the game in its own process, so it takes all of it but main.
if(TARGET game)
  file(GLOB game_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/game/*.c")
  list(FILTER game_sources EXCLUDE REGEX "/main\\.c$")
  target_sources(test_examples_game PRIVATE ${game_sources})
  target_include_directories(test_examples_game PRIVATE "${PROJECT_SOURCE_DIR}/examples")
  talus_copy_assets(test_examples_game ${game_assets})
endif()
