# Only clang has libFuzzer.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

# Makes NAME-fuzzer, and a test that runs it for a fixed number of inputs.
function(add_fuzzer name runs sanitizers)
  add_executable(${name}-fuzzer ${ARGN})
  target_compile_options(${name}-fuzzer PRIVATE -fsanitize=${sanitizers} -fno-sanitize-recover=all)
  target_link_options(${name}-fuzzer PRIVATE -fsanitize=${sanitizers})
  set_target_properties(${name}-fuzzer PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME fuzz/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz ${PROJECT_BINARY_DIR}/bin
    $<TARGET_FILE:${name}-fuzzer> ${name}-corpus -seed=1 -runs=${runs})
endfunction()

# The parser is one file, so it is compiled again with all the checks.
add_fuzzer(patch 50000 fuzzer,address,undefined Patches.cpp ${PROJECT_SOURCE_DIR}/reader/coverage/Patch.cpp)
expose_folder(patch-fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/reader/coverage)
target_link_libraries(patch-fuzzer PRIVATE profcc_llvm)

# This takes the reader as it is built. The script `run` builds it with sanitizers.
add_fuzzer(reader 1000 fuzzer Reader.cpp)
target_link_libraries(reader-fuzzer PRIVATE profcc_coverage)
