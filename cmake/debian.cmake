# The two packages that CPack makes of the components in install.cmake; see scripts/package.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME kiansom)
set(CPACK_PACKAGE_CONTACT "The Kiansom project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME kiansom)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
  "Plays, analyses and solves kiansom (a morris game), sanliujiu (race games)\n"
  "and shuanglu (relatives of backgammon), in the terminal or a browser.")
list(JOIN CPACK_DEBIAN_PROGRAM_DESCRIPTION "" CPACK_DEBIAN_PROGRAM_DESCRIPTION)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libkiansom-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Headers, static libraries and the CMake package.")
# Debian's names for the first two lists in dependencies.cmake.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
  libabsl-dev libeigen3-dev libfmt-dev libtbb-dev libtomlplusplus-dev libutf8proc-dev libxxhash-dev
  libzstd-dev pkg-config)
list(JOIN CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)

include(CPack)
