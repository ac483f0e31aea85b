strait_program(strait
  Command.cpp
  Main.cpp
  Write.cpp
)
target_link_libraries(strait PRIVATE StraitDispatch)
