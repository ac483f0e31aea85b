strait_library(StraitCheckLib
  Check.cpp
  Explain.cpp
  Finding.cpp
  Options.cpp
  Wording.cpp
  file/Bitcode.cpp
  file/Disguise.cpp
  file/File.cpp
  file/Input.cpp
  file/Print.cpp
  file/Sarif.cpp
  file/Text.cpp
  probe/Child.cpp
  probe/Probe.cpp
  probe/Protocol.cpp
  rules/Advice.cpp
  rules/Doubt.cpp
  rules/Immediates.cpp
  rules/Names.cpp
  rules/OperandRules.cpp
  rules/Signature.cpp
  rules/Validity.cpp
  steps/Backend.cpp
  steps/Calls.cpp
  steps/Declarations.cpp
  steps/Operands.cpp
  steps/Report.cpp
  steps/SoundModule.cpp
  steps/Verifier.cpp
)

# The library's child process.
strait_program(strait-backend
  backend/Assembler.cpp
  backend/Blame.cpp
  backend/Features.cpp
  backend/GPUs.cpp
  backend/Lab.cpp
  backend/Main.cpp
  backend/Prepare.cpp
  backend/Remedy.cpp
  backend/Sandbox.cpp
  backend/Subtarget.cpp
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

strait_plugin(StraitCheck plugin/Diagnostics.cpp plugin/Plugin.cpp)
target_link_libraries(StraitCheck PRIVATE StraitChecker)
