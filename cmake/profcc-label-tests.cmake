# Gives each CTest test of the project its name as LLVMPROF_LABEL, and one profile
# in the top build folder. The manual is labels.md.
#
# Some tests exist only once ctest runs, as those of gtest_discover_tests. So each
# folder has ctest read a script first, which wraps add_test.

include_guard(GLOBAL)

file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/profcc-ctest.cmake" @ONLY CONTENT [===[
if(COMMAND _profcc_label_test)
  return()
endif()

function(_profcc_label_test name)
  set(settings "")
  string(REPLACE "%" "%%" profile [==[@CMAKE_BINARY_DIR@/llvmprof.out]==])
  if(NOT DEFINED ENV{LLVMPROF_OUTPUT})
    set(settings "LLVMPROF_OUTPUT=${profile};")
  endif()
  string(REPLACE ";" "\\;" label "${name}")
  set_tests_properties("${name}" PROPERTIES ENVIRONMENT "${settings}LLVMPROF_LABEL=${label}")
endfunction()

# ARGV would lose an empty argument, and split one that has a semicolon.
function(add_test)
  set(arguments "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    string(APPEND arguments " \"\${ARGV${index}}\"")
  endforeach()
  cmake_language(EVAL CODE "_add_test(${arguments})")
  _profcc_label_test("${ARGV0}")
endfunction()
]===])

function(_profcc_label_tests folder)
  get_property(scripts DIRECTORY "${folder}" PROPERTY TEST_INCLUDE_FILES)
  set_property(DIRECTORY "${folder}" PROPERTY TEST_INCLUDE_FILES
    "${CMAKE_BINARY_DIR}/profcc-ctest.cmake" ${scripts})
  get_property(below DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(each IN LISTS below)
    _profcc_label_tests("${each}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _profcc_label_tests "${CMAKE_SOURCE_DIR}")
