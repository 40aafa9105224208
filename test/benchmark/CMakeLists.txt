add_executable(large-profile LargeProfile.cpp)
target_link_libraries(large-profile PRIVATE profcc_format profcc_profile)
set_target_properties(large-profile PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
