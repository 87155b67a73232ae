# What `cmake --install` copies. The component `program` needs no data files, since they are built
# in; `library` is the engine and the search, for find_package(Kiansom).
include(CMakePackageConfigHelpers)

if(KIANSOM_PROGRAM)
  set(generated ${PROJECT_BINARY_DIR}/cli)
  install(TARGETS kiansom COMPONENT program)
  install(FILES ${generated}/kiansom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
  install(FILES ${generated}/completion.bash RENAME kiansom
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT program)
  install(FILES ${generated}/completion.fish RENAME kiansom.fish
    DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d COMPONENT program)
  # zsh looks in site-functions under /usr/local, but Debian's does not under /usr.
  install(CODE "
    set(folder site-functions)
    if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
      set(folder vendor-completions)
    endif()
    cmake_path(APPEND CMAKE_INSTALL_PREFIX \"${CMAKE_INSTALL_DATADIR}\" zsh \${folder}
      OUTPUT_VARIABLE folder)
    file(INSTALL \"${generated}/completion.zsh\" RENAME _kiansom DESTINATION \"\${folder}\")"
    COMPONENT program)
  install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kiansom COMPONENT program)
  install(FILES README.md README.zh-Hant.md
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/kiansom COMPONENT program)
endif()

# The archives have plain names such as libsearch_common.a, so they get a folder of their own.
get_property(libraries GLOBAL PROPERTY KIANSOM_EXPORTED_LIBRARIES)
install(TARGETS ${libraries} EXPORT KiansomTargets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/kiansom COMPONENT library)
install(DIRECTORY engine search ${PROJECT_BINARY_DIR}/released/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kiansom COMPONENT library FILES_MATCHING PATTERN "*.h")

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Kiansom)
install(EXPORT KiansomTargets NAMESPACE Kiansom:: DESTINATION ${package_folder} COMPONENT library)
configure_file(cmake/KiansomConfig.cmake.in cmake-package/KiansomConfig.cmake @ONLY)
write_basic_package_version_file(cmake-package/KiansomConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/cmake-package/ DESTINATION ${package_folder} COMPONENT library)
