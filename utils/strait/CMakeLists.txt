strait_program(strait
  Check.cpp
  Command.cpp
  Main.cpp
  Write.cpp
)
target_link_libraries(strait PRIVATE StraitDispatch)
target_link_libraries(strait PRIVATE StraitChecker)
