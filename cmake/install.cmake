# `cmake --install`: the C library, for find_package(pyboard).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/pyboard)
set_target_properties(pyboard PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
install(TARGETS pyboard EXPORT pyboard INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/core/capi/pyboard.h src/core/capi/pyboard_export.h TYPE INCLUDE)
install(EXPORT pyboard NAMESPACE pyboard:: FILE pyboardConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(pyboardConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/pyboardConfigVersion.cmake DESTINATION ${package_dir})
