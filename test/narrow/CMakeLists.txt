strait_program(narrow-refines Refines.cpp)
