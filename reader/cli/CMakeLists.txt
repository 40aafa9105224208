add_library(profcc_cli STATIC
  CommandLine.cpp Commands.cpp Image.cpp Input.cpp Options.cpp Run.cpp)
target_link_libraries(profcc_cli
  PUBLIC profcc_views
  PRIVATE profcc_profile profcc_exports profcc_html Boost::program_options)
