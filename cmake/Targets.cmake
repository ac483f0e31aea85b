# The three kinds of target in Strait, and the options that they share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ${STRAIT_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# Equal symbol names in two plugins would bind to the first one loaded.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# An LLVM outside the system's folders must be found after an install too.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

separate_arguments(STRAIT_LLVM_DEFINITIONS NATIVE_COMMAND "${LLVM_DEFINITIONS}")

function(strait_compile_options name)
  target_include_directories(${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${name} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
  target_compile_definitions(${name} PRIVATE STRAIT_VERSION="${PROJECT_VERSION}")
  # rustc's LLVM has no RTTI. Programs are compiled as -fPIC too, so that they
  # can share the precompiled header. A parent project may name no build type.
  target_compile_options(${name} PRIVATE
    ${STRAIT_LLVM_DEFINITIONS} -fPIC -fno-rtti -fno-exceptions $<$<CONFIG:>:-O2>
    -Wall -Wextra $<$<BOOL:${STRAIT_WERROR}>:-Werror>)
  if(NOT name STREQUAL "StraitPrecompiled")
    target_precompile_headers(${name} REUSE_FROM StraitPrecompiled)
  endif()
endfunction()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(StraitPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
strait_compile_options(StraitPrecompiled)
target_precompile_headers(StraitPrecompiled PRIVATE ${CMAKE_CURRENT_LIST_DIR}/Precompiled.h)

# strait_library(<name> <source>...)
# It does not link LLVM: the program that it ends up in provides that.
function(strait_library name)
  add_library(${name} STATIC ${ARGN})
  strait_compile_options(${name})
endfunction()

add_library(StraitHost OBJECT ${PROJECT_SOURCE_DIR}/support/Host.cpp)
strait_compile_options(StraitHost)

# strait_plugin(<name> <source>...) makes lib/<name>.so.
function(strait_plugin name)
  add_library(${name} MODULE ${ARGN})
  strait_compile_options(${name})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE StraitHost)
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM COMMAND
    Python3::Interpreter ${PROJECT_SOURCE_DIR}/cmake/weaken_imports.py $<TARGET_FILE:${name}>)
endfunction()

# strait_program(<name> <source>...) makes bin/<name>.
function(strait_program name)
  add_executable(${name} ${ARGN})
  strait_compile_options(${name})
  target_link_libraries(${name} PRIVATE LLVM)
endfunction()
