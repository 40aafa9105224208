# Every build compiles the target, so that it keeps up. The script `run` links it.
add_library(profcc_fuzz_target OBJECT Reader.cpp)
target_link_libraries(profcc_fuzz_target PUBLIC profcc_load)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(reader-fuzzer)
  target_link_libraries(reader-fuzzer PRIVATE profcc_fuzz_target)
  target_link_options(reader-fuzzer PRIVATE -fsanitize=fuzzer)
endif()
