if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(FATAL_ERROR "The runtime supports only x86-64 Linux")
endif()

# Every entry point leads to Runtime.cpp, so any of them brings in the constructor.
file(GLOB sources CONFIGURE_DEPENDS *.cpp x86_64/*.cpp x86_64/*.S)
add_library(profcc_runtime STATIC ${sources})
set_target_properties(profcc_runtime PROPERTIES
  OUTPUT_NAME profcc_rt
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/profcc
  INTERPROCEDURAL_OPTIMIZATION OFF)

# This code goes into users' programs, where it may run before the C library is
# ready and in the middle of any function. Whatever the kind of build, it must
# call nothing outside itself and leave the vector registers alone.
target_compile_options(profcc_runtime PRIVATE -g0 -fcf-protection=full
  "$<$<COMPILE_LANGUAGE:CXX>:-Os;-ffreestanding;-fno-builtin;-fno-exceptions;-fno-rtti;-fno-lto>"
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-stack-protector;-fno-sanitize=all;-fvisibility=hidden;-mgeneral-regs-only>")
