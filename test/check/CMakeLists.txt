add_subdirectory(${PROJECT_SOURCE_DIR}/utils/check utils)

strait_unit_test(StraitCheckTests
  unit/DoubtTest.cpp
  unit/InMemoryTest.cpp
  unit/SignatureTest.cpp
)
target_link_libraries(StraitCheckTests PRIVATE StraitChecker)
target_compile_definitions(StraitCheckTests PRIVATE STRAIT_LLC="${LLVM_TOOLS_BINARY_DIR}/llc")
