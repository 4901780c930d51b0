# For scripts/setup: configuring fails unless the search finds a good copy of NAME in one of PLACES.
cmake_minimum_required(VERSION 3.22)
project(probe C)
include(../search.cmake)
talus_search(${NAME} ${PLACES})
if(NOT found)
  message(FATAL_ERROR "There is no good copy of ${NAME}.")
endif()
