add_subdirectory(fuzz)
add_subdirectory(unit)

# Each script is one test. It runs in a scratch folder; see end-to-end/setup.bash.
file(GLOB scripts CONFIGURE_DEPENDS end-to-end/*/*.sh)
foreach(script IN LISTS scripts)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR}/end-to-end ${script})
  string(REGEX REPLACE "\\.sh$" "" name ${name})
  add_test(NAME ${name} COMMAND bash ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT
    "PROFCC_BUILD=${PROJECT_BINARY_DIR};LLVM_VERSION=${PROFCC_LLVM_VERSION}")
endforeach()

file(GLOB cases CONFIGURE_DEPENDS cases/*/case.json)
foreach(case IN LISTS cases)
  cmake_path(GET case PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_test(NAME cases/${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cases/check ${PROJECT_BINARY_DIR}/bin ${folder})
endforeach()
