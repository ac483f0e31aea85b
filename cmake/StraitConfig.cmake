# What find_package(Strait) reads. docs/install.md lists the targets.

include(${CMAKE_CURRENT_LIST_DIR}/StraitTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Flags.cmake)

foreach(_strait_name Narrow Check)
  if(NOT TARGET Strait::${_strait_name})
    get_target_property(_strait_plugin Strait::${_strait_name}Plugin LOCATION)
    strait_flags(${_strait_name} ${_strait_plugin})
  endif()
endforeach()
unset(_strait_plugin)
