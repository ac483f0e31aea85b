# For a host that brings its own copy of LLVM.
strait_library(StraitCStatic Strait.cpp)
target_link_libraries(StraitCStatic PRIVATE StraitChecker StraitDispatch)

add_library(StraitC SHARED $<TARGET_OBJECTS:StraitCStatic>)
target_include_directories(StraitC PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(StraitC SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(StraitC PRIVATE StraitChecker StraitDispatch LLVM)
target_link_options(StraitC PRIVATE LINKER:--exclude-libs=ALL)
set_target_properties(StraitC PROPERTIES
  OUTPUT_NAME Strait SOVERSION ${PROJECT_VERSION_MAJOR} LINKER_LANGUAGE CXX)
