AC_PREREQ([2.69])
AC_INIT([inlay], [0.1.0])
AC_CONFIG_SRCDIR([src/inlay.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_PROG_LN_S
AM_PROG_AR

dnl Libtool would compile each file a second time for a static library, and leave its inner symbols
dnl global. src/api/local.mk makes one from the objects of the shared library instead.
static_is_asked=$enable_static
AS_IF([test "$enable_shared" = no], [static_is_asked=yes], [enable_static=no])
LT_INIT([disable-static])
AC_CHECK_TOOL([OBJCOPY], [objcopy])

packages="libpng inih jansson expat zlib libzstd"
PKG_CHECK_MODULES([DEPS], [$packages])
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_WITH([clp], [AS_HELP_STRING([--without-clp], [do without proofs by column weights])])
AS_IF([test "$with_clp" != no],
  [PKG_CHECK_MODULES([CLP], [clp],
    [AC_DEFINE([HAVE_CLP], [1], [Clp is available.]) with_clp=yes],
    [AS_IF([test "$with_clp" = yes], [AC_MSG_ERROR([Clp was not found])], [with_clp=no])])])

AC_ARG_WITH([cadical], [AS_HELP_STRING([--without-cadical], [do without proofs by clauses])])
AS_IF([test "$with_cadical" != no],
  [AC_CHECK_LIB([cadical], [ccadical_init],
    [AC_DEFINE([HAVE_CADICAL], [1], [CaDiCaL is available.])
     CADICAL_LIBS="-lcadical -lstdc++" with_cadical=yes],
    [AS_IF([test "$with_cadical" = yes], [AC_MSG_ERROR([CaDiCaL was not found])], [with_cadical=no])],
    [-lstdc++ -lm])])
AC_SUBST([CADICAL_LIBS])

AC_ARG_WITH([studio], [AS_HELP_STRING([--without-studio], [do without the studio and libmicrohttpd])])
AS_IF([test "$with_studio" != no],
  [PKG_CHECK_MODULES([STUDIO], [libmicrohttpd >= 0.9.71], [with_studio=yes],
    [AS_IF([test "$with_studio" = yes], [AC_MSG_ERROR([libmicrohttpd was not found])], [with_studio=no])])])
AM_CONDITIONAL([HAVE_STUDIO], [test "$with_studio" = yes])

AS_IF([test -z "$static_is_asked" && test "$with_clp$with_cadical" = nono && test -n "$OBJCOPY"],
  [static_is_asked=yes])
AS_IF([test "$static_is_asked" = yes && test -z "$OBJCOPY"],
  [AC_MSG_ERROR([a static library needs objcopy])])
AM_CONDITIONAL([STATIC_LIBRARY], [test "$static_is_asked" = yes])
AS_IF([test "$with_clp" = yes], [packages="$packages clp"])
STATIC_LIBS=$($PKG_CONFIG --static --libs $packages 2>/dev/null) || STATIC_LIBS="$DEPS_LIBS $CLP_LIBS"
AC_SUBST([STATIC_LIBS])

dnl Loading Clp and its six libraries takes longer than drawing a small map. Where they come as
dnl archives too, the command holds the parts that it needs.
AC_ARG_ENABLE([static-solvers],
  [AS_HELP_STRING([--disable-static-solvers], [link the command with Clp's shared libraries])])
COMMAND_SOLVER_LIBS="$CLP_LIBS $CADICAL_LIBS"
AS_IF([test "$with_clp" = yes && test "$enable_static_solvers" != no],
  [AC_MSG_CHECKING([whether Clp links statically])
   archives=$(test "$with_cadical" = no || echo -lcadical)
   for name in Clp CoinUtils bz2 lapack blas gfortran quadmath stdc++; do
     archives="$archives -l:lib$name.a"
   done
   saved_LIBS=$LIBS
   LIBS="$archives -lz -lm -pthread"
   AC_LINK_IFELSE([AC_LANG_CALL([], [Clp_dual])],
     [COMMAND_SOLVER_LIBS=$LIBS; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
   LIBS=$saved_LIBS])
AC_SUBST([COMMAND_SOLVER_LIBS])

WARNINGS="-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes"
WARNINGS="$WARNINGS -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_FILES([Makefile inlay.pc:src/inlay.pc.in])
AC_OUTPUT
