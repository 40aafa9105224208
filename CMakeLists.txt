cmake_minimum_required(VERSION 3.25)
project(profcc VERSION 0.2.0 LANGUAGES C CXX ASM
        DESCRIPTION "A drop-in C and C++ compiler whose programs count every edge")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra)
option(PROFCC_ASSERTIONS "Check invariants, whatever the kind of build" OFF)
if(PROFCC_ASSERTIONS)
  add_compile_options(-UNDEBUG)
endif()
include_directories(${PROJECT_SOURCE_DIR})

include(cmake/Dependencies.cmake)

# Makes a static library of the sources in one folder, which links to the layers
# below it: add_layer(profcc_views views PUBLIC profcc_model).
function(add_layer name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} ${ARGN})
endfunction()

add_subdirectory(format)
add_subdirectory(runtime)
add_subdirectory(instrument)
add_subdirectory(reader)
add_subdirectory(driver)

include(cmake/Install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
