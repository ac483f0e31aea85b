strait_program(strait-records CheckRecords.cpp)

strait_program(strait-write-benchmark Benchmark.cpp)
target_link_libraries(strait-write-benchmark PRIVATE StraitWrite)

strait_program(strait-every-intrinsic EveryIntrinsic.cpp)
target_link_libraries(strait-every-intrinsic PRIVATE StraitWrite)
