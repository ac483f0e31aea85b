strait_plugin(CountBlocks CountBlocks.cpp)
target_link_libraries(CountBlocks PRIVATE StraitDXIL)
