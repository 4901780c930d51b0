# surface.c makes a CAMetalLayer through the Objective-C runtime.
if(APPLE)
  talus_depend(graphics objc "-framework QuartzCore")
endif()
