# Finds LLVM, Clang and Boost, and wraps LLVM in the target profcc_llvm.

set(PROFCC_LLVM_VERSION 19 CACHE STRING "The major version of LLVM to build on")

find_package(LLVM CONFIG REQUIRED
             PATHS /usr/lib/llvm-${PROFCC_LLVM_VERSION} NO_DEFAULT_PATH)
find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

add_library(profcc_llvm INTERFACE)
target_include_directories(profcc_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(profcc_llvm INTERFACE LLVM)
