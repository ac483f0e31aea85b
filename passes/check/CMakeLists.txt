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
  file/Print.cpp
  file/Sarif.cpp
  file/Text.cpp
)

# The library looks for this program in ../libexec, seen from whatever it is
# linked into, so a prefix with bin/, lib/ and libexec/ can be moved.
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
set(backend_dir ${PROJECT_BINARY_DIR}/libexec)
set_target_properties(strait-backend PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${backend_dir})
set_source_files_properties(Child.cpp PROPERTIES
  COMPILE_DEFINITIONS STRAIT_BACKEND_IN_BUILD="${backend_dir}/strait-backend")
target_link_libraries(strait-backend PRIVATE StraitCheckLib)

# What users link: the library, with its child built too.
add_library(StraitChecker INTERFACE)
target_link_libraries(StraitChecker INTERFACE StraitCheckLib)
add_dependencies(StraitChecker strait-backend)

strait_plugin(StraitCheck Plugin.cpp)
target_link_libraries(StraitCheck PRIVATE StraitChecker)
