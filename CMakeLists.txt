cmake_minimum_required(VERSION 3.25)

# Clang builds LLVM's headers several times faster than GCC, and clang-tidy can
# read its precompiled header. CC and CXX still override this.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_C_COMPILER NAMES clang-22 cc)
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 c++)
endif()

project(Strait VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Integer narrowing, an intrinsic checker and an old-bitcode writer for LLVM")

option(STRAIT_TESTS "Build the tests" OFF)
option(STRAIT_WERROR "Treat compiler warnings as errors" OFF)
option(STRAIT_UNITY "Compile each library as one file" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Python3 REQUIRED)
include(cmake/Targets.cmake)

add_subdirectory(passes/narrow)
add_subdirectory(passes/check)
add_subdirectory(writer)
add_subdirectory(capi)
add_subdirectory(utils/strait)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(examples)
endif()
include(cmake/Package.cmake)

if(STRAIT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
