# A user's project, built against an installed Talus with emcmake.
cmake_minimum_required(VERSION 3.22)
project(probe C)
find_package(talus REQUIRED)
talus_add_app(probe probe.c ASSETS assets embedded.html)
talus_add_app(shapes shapes.c)
talus_add_app(saves saves.c)
talus_add_app(lesson lesson.c)
talus_add_app(input input.c)
