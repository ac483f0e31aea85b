strait_program(strait
  Batch.cpp
  Check.cpp
  Command.cpp
  DXIL.cpp
  Main.cpp
  Write.cpp
)
target_link_libraries(strait PRIVATE StraitDispatch)
target_link_libraries(strait PRIVATE StraitChecker)
