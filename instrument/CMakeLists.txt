add_layer(profcc_graph graph PUBLIC profcc_format)
add_layer(profcc_analysis analysis PUBLIC profcc_llvm)
add_layer(profcc_describe describe PUBLIC profcc_analysis profcc_format)
add_layer(profcc_machine x86_64 PUBLIC profcc_llvm)
add_layer(profcc_instrument . PUBLIC profcc_describe profcc_graph profcc_machine)
file(GLOB cost_sources CONFIGURE_DEPENDS cost/*.cpp)
target_sources(profcc_instrument PRIVATE ${cost_sources})

add_library(profcc_plugin MODULE plugin/Plugin.cpp)
target_link_libraries(profcc_plugin PRIVATE profcc_instrument)
target_compile_definitions(profcc_plugin PRIVATE PROFCC_VERSION="${PROJECT_VERSION}")
set_target_properties(profcc_plugin PROPERTIES
  PREFIX "" OUTPUT_NAME insert-edge-profiling
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/profcc)
