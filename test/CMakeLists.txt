add_subdirectory(unit)

# Each script is one test. It runs in a scratch folder; see end-to-end/setup.bash.
file(GLOB scripts CONFIGURE_DEPENDS end-to-end/*/*.sh)
foreach(script IN LISTS scripts)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR}/end-to-end ${script})
  string(REGEX REPLACE "\\.sh$" "" name ${name})
  add_test(NAME ${name} COMMAND bash ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "PROFCC_BUILD=${PROJECT_BINARY_DIR};LLVM_VERSION=${PROFCC_LLVM_VERSION}")
endforeach()
