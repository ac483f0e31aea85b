strait_program(strait-sample-calls SampleCalls.cpp)
target_link_libraries(strait-sample-calls PRIVATE StraitCheckLib)

strait_program(strait-check-throughput Throughput.cpp)
target_link_libraries(strait-check-throughput PRIVATE StraitCheckLib)
