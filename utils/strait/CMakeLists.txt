strait_program(strait
  Command.cpp
  Main.cpp
)
