strait_library(StraitWrite
  Writer.cpp
  bitstream/Bitstream.cpp
  formats/Calls.cpp
  formats/DebugInfo.cpp
  formats/Features.cpp
  formats/IntrinsicForms.cpp
  formats/Layout.cpp
  formats/Refusals.cpp
  formats/Requests.cpp
  functions/Body.cpp
  functions/PlanCalls.cpp
  functions/PlanMemory.cpp
  functions/Planner.cpp
  functions/Scanner.cpp
  lowering/Attachments.cpp
  lowering/Copies.cpp
  lowering/Expand.cpp
  lowering/ExpandFloat.cpp
  lowering/ExpandInstruction.cpp
  lowering/ExpandInteger.cpp
  lowering/ExpandVector.cpp
  lowering/Legalize.cpp
  lowering/NVVM.cpp
  lowering/NamedMetadata.cpp
  lowering/StackProbes.cpp
  lowering/Variables.cpp
  memory/Arena.cpp
  pointers/Metal.cpp
  pointers/Pointees.cpp
  pointers/SpecialLists.cpp
  pointers/Statements.cpp
  records/AttributeTable.cpp
  records/ConstantTable.cpp
  records/DebugNodes.cpp
  records/Globals.cpp
  records/IntrinsicTable.cpp
  records/MetadataTable.cpp
  records/TypeTable.cpp
)

# As one unit, the stages are inlined into each other and compile sooner. The
# files left out open namespaces whose names would clash.
set_target_properties(StraitWrite PROPERTIES UNITY_BUILD ON)
set_source_files_properties(records/DebugNodes.cpp formats/IntrinsicForms.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(dxil)

strait_library(StraitDispatch driver/Dispatch.cpp driver/OutputFile.cpp)
target_link_libraries(StraitDispatch PUBLIC StraitDXIL StraitWrite)

strait_plugin(StraitWriter driver/Plugin.cpp)
target_link_libraries(StraitWriter PRIVATE StraitDispatch)
