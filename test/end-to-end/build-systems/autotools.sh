#!/bin/bash
# Autotools and libtool build a C++ library, and configure writes no profile.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

cat >configure.ac <<'EOF'
AC_INIT([sample], [1])
AM_INIT_AUTOMAKE([foreign])
LT_INIT
AC_PROG_CXX
AC_RUN_IFELSE([AC_LANG_PROGRAM], [], [AC_MSG_ERROR([programs do not run])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
EOF
cat >Makefile.am <<'EOF'
lib_LTLIBRARIES = libwork.la
libwork_la_SOURCES = work.c start.cpp
libwork_la_LDFLAGS = -no-undefined -Wl,--no-undefined
bin_PROGRAMS = prog
prog_SOURCES = main.c
prog_LDADD = libwork.la
EOF
echo 'extern "C" { int start() { return 1; } int Started = start(); }' >start.cpp
autoreconf -i 2>/dev/null
./configure -q --disable-static --disable-dependency-tracking CC=profcc CXX=profc++ CXXFLAGS=-O0
[[ ! -e llvmprof.out ]]
make >log
contains log '-shared -nostdlib'
counts_work ./prog
expect "$(counted) $(entries start)" "_GLOBAL__sub_I_start.cpp __cxx_global_var_init main start work 1"
