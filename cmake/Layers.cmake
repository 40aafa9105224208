# Each folder of code is a layer, which can include only its own headers and those
# of the layers that it links to.
#
# Headers are named from the project's root, as in "format/file/Layout.h", but the
# root is on no include path. Each layer has a root of its own in the build tree,
# which holds nothing but a link to its folder.

# Lets a target, and whatever links to it, include the headers of one folder.
function(expose_folder target scope folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  string(REGEX REPLACE "/$" "" folder ${folder})
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
  set(root ${PROJECT_BINARY_DIR}/layers/${target})
  cmake_path(GET name PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${folder} ${root}/${name} SYMBOLIC)
  target_include_directories(${target} ${scope} ${root})
endfunction()

# Makes a static library of the sources in one folder, which links to the layers
# below it: add_layer(profcc_views views PUBLIC profcc_model).
function(add_layer name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  expose_folder(${name} PUBLIC ${folder})
  target_link_libraries(${name} ${ARGN})
endfunction()

# A layer that has only headers.
function(add_header_layer name folder)
  add_library(${name} INTERFACE)
  expose_folder(${name} INTERFACE ${folder})
  target_link_libraries(${name} INTERFACE ${ARGN})
endfunction()
