list(JOIN talus_lessons "\",\"" lesson_names)
target_compile_definitions(test_timeline_lessons PRIVATE "TEST_LESSONS=\"${lesson_names}\"")
