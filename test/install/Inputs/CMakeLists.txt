# A project that uses Strait, either installed or fetched from STRAIT_GIT.
cmake_minimum_required(VERSION 3.25)
project(Consumer C CXX)

if(STRAIT_GIT)
  include(FetchContent)
  FetchContent_Declare(Strait GIT_REPOSITORY ${STRAIT_GIT} GIT_TAG ${STRAIT_COMMIT})
  FetchContent_MakeAvailable(Strait)
else()
  find_package(Strait 0.1 REQUIRED)
endif()

add_executable(app main.c fade.c)
target_link_libraries(app PRIVATE Strait::Narrow Strait::Check)

# Under ThinLTO nothing is narrowed until the link, which a library must reach.
add_library(fade STATIC fade.c)
target_compile_options(fade PUBLIC -flto=thin)
target_link_options(fade PUBLIC -flto=thin -Wl,--thinlto-cache-dir=thin-cache)
target_link_libraries(fade PRIVATE Strait::Narrow)
add_executable(app-lto main.c)
target_link_libraries(app-lto PRIVATE fade)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
add_executable(front-end front_end.c)
target_link_libraries(front-end PRIVATE Strait::C LLVM)

add_executable(front-end-static front_end.c)
target_link_libraries(front-end-static PRIVATE Strait::CStatic LLVM)

add_executable(front-end-cpp front_end.cpp)
target_compile_options(front-end-cpp PRIVATE -O0)
target_link_libraries(front-end-cpp PRIVATE Strait::CheckLib Strait::WriterLib LLVM)
