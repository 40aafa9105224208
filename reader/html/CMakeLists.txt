# The assets become string literals, so that profread needs no files beside it.
file(GLOB assets CONFIGURE_DEPENDS assets/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
set(literals "")
foreach(asset IN LISTS assets)
  cmake_path(GET asset FILENAME name)
  file(READ ${asset} text)
  string(APPEND literals "{\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()
file(CONFIGURE OUTPUT Assets.inc CONTENT "@literals@" @ONLY)

add_layer(profcc_html . PUBLIC profcc_labels profcc_calls)
target_include_directories(profcc_html PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
