strait_program(dxil-baseline ${PROJECT_SOURCE_DIR}/utils/dxil/Baseline.cpp)

strait_program(dxil-run Run.cpp)
target_link_libraries(dxil-run PRIVATE StraitDXIL)

strait_unit_test(DXILTests DXILTest.cpp ${PROJECT_SOURCE_DIR}/utils/dxil/Fuzz.cpp)
target_link_libraries(DXILTests PRIVATE StraitDXIL)
target_compile_definitions(DXILTests PRIVATE INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
