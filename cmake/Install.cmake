# Install rules, the CMake package and the Debian package.
#
# The programs find their parts relative to themselves, so the layout below the
# prefix is fixed. The build folder has the same one.

include(CMakePackageConfigHelpers)

set(package lib/cmake/profcc)
foreach(file profcc-config.cmake profcc-toolchain.cmake)
  configure_file(cmake/${file}.in ${package}/${file} @ONLY)
endforeach()
configure_file(cmake/profcc-label-tests.cmake ${package}/profcc-label-tests.cmake COPYONLY)
write_basic_package_version_file(${package}/profcc-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package}/ DESTINATION ${package})

install(TARGETS profcc profread DESTINATION bin)
install(TARGETS profcc_plugin DESTINATION lib/profcc)
install(FILES driver/depends-on-folder.txt DESTINATION lib/profcc)
install(FILES ${PROJECT_BINARY_DIR}/bin/profc++ DESTINATION bin)

# profcc searches the first folder by itself. The second is for other compilers,
# and so lacks the header that declares the runtime.
foreach(name profcc profcc-runtime profcc-tests profcc-gtest profcc-catch2)
  configure_file(include/${name}.h lib/profcc/include/${name}.h COPYONLY)
endforeach()
install(DIRECTORY include/ DESTINATION lib/profcc/include)
install(DIRECTORY include/ DESTINATION include PATTERN profcc-runtime.h EXCLUDE)

set(completions share/bash-completion/completions)
install(FILES driver/profcc.1 driver/profc++.1 reader/profread.1 DESTINATION share/man/man1)
foreach(name profcc profc++)
  install(FILES driver/profcc.bash DESTINATION ${completions} RENAME ${name})
endforeach()
install(FILES reader/profread.bash DESTINATION ${completions} RENAME profread)
install(FILES README.md DESTINATION share/doc/profcc OPTIONAL)
install(DIRECTORY docs examples DESTINATION share/doc/profcc)

# dpkg-shlibdeps finds the libraries. The programs that profcc and its toolchain
# file run are named here.
set(v ${PROFCC_LLVM_VERSION})
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The profcc project")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "profcc and profc++ take clang's arguments. Their programs record exact counts
of functions, blocks and branches, which profread reports.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${v}, llvm-${v}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libclang-rt-${v}-dev, lld-${v}")
include(CPack)
