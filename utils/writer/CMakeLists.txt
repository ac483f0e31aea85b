strait_program(strait-records CheckRecords.cpp)

strait_program(strait-write-benchmark Benchmark.cpp)
target_link_libraries(strait-write-benchmark PRIVATE StraitWrite)
# Keeps the dynamic loader's work out of the timed step.
target_link_options(strait-write-benchmark PRIVATE -z now)

strait_program(strait-every-intrinsic EveryIntrinsic.cpp)
target_link_libraries(strait-every-intrinsic PRIVATE StraitWrite)
