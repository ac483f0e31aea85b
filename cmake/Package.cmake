# Strait as other projects see it: its public targets, the install, and the
# Debian package.

set(exported)
function(strait_export target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    add_executable(Strait::${name} ALIAS ${target})
  else()
    add_library(Strait::${name} ALIAS ${target})
  endif()
  set(exported ${exported} ${target} PARENT_SCOPE)
endfunction()

strait_export(strait Command)
strait_export(StraitNarrow NarrowPlugin)
strait_export(StraitCheck CheckPlugin)
strait_export(StraitWriter WriterPlugin)
strait_export(StraitNarrowLib NarrowLib)
strait_export(StraitChecker CheckLib)
strait_export(StraitWrite WriterLib)
strait_export(StraitDXIL DXILLib)
strait_export(StraitC C)
strait_export(StraitCStatic CStatic)

if(NOT PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/Flags.cmake)
  foreach(name Narrow Check)
    # The plugin does not exist yet, so its sources stand for it.
    string(TOLOWER ${name} folder)
    file(GLOB_RECURSE sources include/* passes/${folder}/*)
    strait_flags(${name} ${sources})
    # Ninja would compile alongside a library, but waits for a custom target.
    add_custom_target(Strait${name}Ready)
    add_dependencies(Strait${name}Ready Strait${name})
    add_dependencies(Strait::${name} Strait${name}Ready)
  endforeach()
  return()
endif()

# The folders are fixed, because the checker finds libexec/ from bin/ and lib/.
set(config_dir lib/cmake/Strait)
install(TARGETS ${exported} StraitCheckLib StraitDispatch EXPORT StraitTargets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib
  INCLUDES DESTINATION include)
install(TARGETS strait-backend EXPORT StraitTargets DESTINATION libexec)
install(DIRECTORY include/ DESTINATION include)
install(DIRECTORY docs/ DESTINATION share/doc/strait)
install(EXPORT StraitTargets NAMESPACE Strait:: DESTINATION ${config_dir})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(StraitConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/StraitConfig.cmake cmake/Flags.cmake
  ${PROJECT_BINARY_DIR}/StraitConfigVersion.cmake DESTINATION ${config_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Strait project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_PACKAGE_DESCRIPTION
  "Plugins for clang, opt, llc, lld and rustc, a command, and C and C++ libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps cannot trace this one.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libllvm${LLVM_VERSION_MAJOR} (>= 1:${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-${LLVM_VERSION_MAJOR}, lld-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${LLVM_VERSION_MAJOR}-dev")
include(CPack)
