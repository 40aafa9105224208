if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(FATAL_ERROR "The runtime supports only x86-64 Linux")
endif()

# What counted code and the driver know of the runtime.
add_header_layer(profcc_interface interface profcc_file)

# Every entry point leads to Runtime.cpp, so any of them brings in the constructor.
file(GLOB sources CONFIGURE_DEPENDS
  libc/*.cpp linux/*.cpp live/*.cpp process/*.cpp profile/*.cpp threads/*.cpp x86_64/*.cpp x86_64/*.S)
add_library(profcc_runtime STATIC ${sources})
set_target_properties(profcc_runtime PROPERTIES OUTPUT_NAME profcc_rt)

# This one defines functions of the C library, so a shared library must not see it.
add_library(profcc_program STATIC program/Interceptors.cpp)
add_dependencies(profcc_runtime profcc_program)

set(for_size $<IF:$<CXX_COMPILER_ID:Clang>,-Oz,-Os>)

# This code goes into users' programs, where it may run before the C library is
# ready and in the middle of any function. Whatever the kind of build, it must
# call nothing outside itself and leave the vector registers alone. It has no
# .bss, which a program's large arrays could push out of its code's reach.
foreach(target profcc_runtime profcc_program)
  set_target_properties(${target} PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/profcc
    INTERPROCEDURAL_OPTIMIZATION OFF
    UNITY_BUILD OFF) # A link takes only the members that it needs, and some are errors.
  expose_folder(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE profcc_interface)
  target_compile_options(${target} PRIVATE -g0 -fcf-protection=full
    "$<$<COMPILE_LANGUAGE:CXX>:${for_size};-ffreestanding;-fno-builtin;-fno-exceptions;-fno-rtti;-fno-lto>"
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-stack-protector;-fno-sanitize=all;-fvisibility=hidden;-mgeneral-regs-only>"
    "$<$<COMPILE_LANGUAGE:CXX>:-fasynchronous-unwind-tables;-fno-zero-initialized-in-bss>")
endforeach()

# Copies of the runtime share their private structures only if this digest of
# their sources is the same. See Process.h.
file(GLOB digested CONFIGURE_DEPENDS */*.h */*.cpp ${PROJECT_SOURCE_DIR}/format/file/Layout.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${digested})
set(digest "")
foreach(path ${digested})
  file(SHA256 ${path} part)
  string(SHA256 digest "${digest}${part}")
endforeach()
string(SUBSTRING ${digest} 0 16 digest)
set_source_files_properties(process/Process.cpp PROPERTIES COMPILE_DEFINITIONS PROFCC_SOURCE_DIGEST=0x${digest})
