strait_library(StraitWrite
  Arena.cpp
  AttributeTable.cpp
  Bitstream.cpp
  Body.cpp
  ConstantTable.cpp
  DebugNodes.cpp
  Expand.cpp
  ExpandFloat.cpp
  ExpandInteger.cpp
  ExpandVector.cpp
  Globals.cpp
  Hints.cpp
  IntrinsicForms.cpp
  IntrinsicTable.cpp
  Layout.cpp
  Legalize.cpp
  MetadataTable.cpp
  Metal.cpp
  NVVM.cpp
  PlanCalls.cpp
  PlanMemory.cpp
  Planner.cpp
  Pointees.cpp
  Refusals.cpp
  Scanner.cpp
  Statements.cpp
  TypeTable.cpp
  Variables.cpp
  Writer.cpp
)

# As one unit, the stages are inlined into each other and compile sooner. The
# files left out open namespaces whose names would clash.
set_target_properties(StraitWrite PROPERTIES UNITY_BUILD ON)
set_source_files_properties(DebugNodes.cpp IntrinsicForms.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(dxil)

strait_library(StraitDispatch Dispatch.cpp OutputFile.cpp)
target_link_libraries(StraitDispatch PUBLIC StraitDXIL StraitWrite)

strait_plugin(StraitWriter Plugin.cpp)
target_link_libraries(StraitWriter PRIVATE StraitDispatch)
