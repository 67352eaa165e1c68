# The `cpp` component: the library, its headers, and what find_package(rangeseg) reads.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/rangeseg)
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/rangeseg)
write_basic_package_version_file(rangesegConfigVersion.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS rangeseg EXPORT rangesegTargets COMPONENT cpp INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY cpp/include/rangeseg TYPE INCLUDE COMPONENT cpp)
install(EXPORT rangesegTargets NAMESPACE rangeseg:: DESTINATION ${config_dir} COMPONENT cpp)
install(FILES cpp/cmake/rangesegConfig.cmake ${PROJECT_BINARY_DIR}/rangesegConfigVersion.cmake
  DESTINATION ${config_dir} COMPONENT cpp)
install(FILES LICENSE DESTINATION ${doc_dir} COMPONENT cpp)
install(FILES third_party/earcut/LICENSE DESTINATION ${doc_dir}/earcut COMPONENT cpp)
install(FILES third_party/eigen/COPYING.MPL2 DESTINATION ${doc_dir}/eigen COMPONENT cpp)
install(FILES third_party/highway/LICENSE third_party/highway/LICENSE-BSD3 DESTINATION ${doc_dir}/highway COMPONENT cpp)
install(FILES third_party/nanoflann/COPYING DESTINATION ${doc_dir}/nanoflann COMPONENT cpp)
