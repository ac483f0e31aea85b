strait_library(StraitCheckLib
  Backend.cpp
  Calls.cpp
  Catalog.cpp
  Check.cpp
  Child.cpp
  Declarations.cpp
  Doubt.cpp
  Explain.cpp
  Finding.cpp
  Immediates.cpp
  Operands.cpp
  Probe.cpp
  Protocol.cpp
  Signature.cpp
  SoundModule.cpp
  Verifier.cpp
  Wording.cpp
  file/File.cpp
  file/Input.cpp
  file/Print.cpp
  file/Sarif.cpp
  file/Text.cpp
)

# The library's child process.
strait_program(strait-backend
  backend/Assembler.cpp
  backend/Blame.cpp
  backend/Features.cpp
  backend/Lab.cpp
  backend/Main.cpp
  backend/Remedy.cpp
  backend/Sandbox.cpp
  backend/Upgrade.cpp
)
set_target_properties(strait-backend PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec EXPORT_NAME Backend)
target_link_libraries(strait-backend PRIVATE StraitCheckLib)

# What users link: the library, with its child built too. CMake puts a link
# directory on the run path, and that leads to the child.
add_library(StraitChecker INTERFACE)
target_link_libraries(StraitChecker INTERFACE StraitCheckLib)
target_link_directories(StraitChecker INTERFACE
  $<BUILD_INTERFACE:${CMAKE_LIBRARY_OUTPUT_DIRECTORY}> $<INSTALL_INTERFACE:lib>)
add_dependencies(StraitChecker strait-backend)

strait_plugin(StraitCheck Plugin.cpp)
target_link_libraries(StraitCheck PRIVATE StraitChecker)
