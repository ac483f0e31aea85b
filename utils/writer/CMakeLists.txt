strait_program(strait-records CheckRecords.cpp)

strait_program(strait-write-benchmark Benchmark.cpp)
target_link_libraries(strait-write-benchmark PRIVATE StraitWrite)
