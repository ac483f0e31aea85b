add_subdirectory(${PROJECT_SOURCE_DIR}/utils/writer utils)

strait_unit_test(WriterTest WriterTest.cpp)
target_link_libraries(WriterTest PRIVATE StraitWrite)
target_compile_definitions(WriterTest PRIVATE INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
