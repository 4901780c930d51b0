# The probe of input.test.js.
cmake_minimum_required(VERSION 3.22)
project(input C)
set(TALUS_SCENE OFF CACHE BOOL "")
find_package(talus REQUIRED)
talus_add_app(input input.c)
