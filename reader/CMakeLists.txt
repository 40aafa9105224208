add_layer(profcc_profile profile PUBLIC profcc_format)
add_layer(profcc_model model PUBLIC profcc_profile)
add_layer(profcc_coverage coverage PUBLIC profcc_model)
add_layer(profcc_diff diff PUBLIC profcc_model)
add_layer(profcc_text text PUBLIC profcc_model)
add_layer(profcc_exports exports PUBLIC profcc_coverage)
add_layer(profcc_views views PUBLIC profcc_coverage profcc_diff profcc_text PRIVATE profcc_describe)
add_subdirectory(html)
add_layer(profcc_cli cli PUBLIC profcc_views
  PRIVATE profcc_profile profcc_exports profcc_html Boost::program_options)

add_executable(profread Main.cpp)
target_link_libraries(profread PRIVATE profcc_cli)
target_compile_definitions(profread PRIVATE PROFCC_VERSION="${PROJECT_VERSION}")
