find_package(Catch2 REQUIRED)

add_library(profcc_catch STATIC Main.cpp)
expose_folder(profcc_catch PUBLIC .)
target_link_libraries(profcc_catch PUBLIC Catch2::Catch2)
target_compile_options(profcc_catch PRIVATE -O0)

# Builds the sources of one folder here into a test of the library that it mirrors.
function(add_unit_test folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}-test ${sources})
  target_compile_options(${folder}-test PRIVATE -O0)
  target_link_libraries(${folder}-test PRIVATE profcc_catch ${library})
  set_target_properties(${folder}-test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME unit/${folder} COMMAND ${folder}-test)
endfunction()

add_unit_test(graph profcc_graph)
add_unit_test(cost profcc_cost)
add_unit_test(format profcc_format)
add_unit_test(model profcc_exports)
add_unit_test(decisions profcc_decisions)
add_unit_test(calls profcc_calls)
add_unit_test(diff profcc_diff)
add_unit_test(text profcc_text)
add_unit_test(views profcc_views)
add_unit_test(profile profcc_profile)
add_unit_test(sampler profcc_sampler)
