# Each folder may use those above it in this list.
strait_library(StraitDXIL
  model/Barriers.cpp
  model/Callers.cpp
  model/Handles.cpp
  model/Metadata.cpp
  model/Operands.cpp
  model/Operations.cpp
  model/Pointees.cpp
  model/ReadShader.cpp
  model/Requirements.cpp
  model/Shader.cpp
  model/Types.cpp
  model/Violations.cpp

  container/Bitcode.cpp
  container/Bytes.cpp
  container/Container.cpp
  container/Dependencies.cpp
  container/PipelineState.cpp
  container/Reflection.cpp
  container/RootSignature.cpp
  container/RuntimeData.cpp
  container/Signatures.cpp

  stored/DebugInfo.cpp
  stored/Fingerprint.cpp
  stored/Protect.cpp
  stored/StoredForm.cpp

  legalize/Access.cpp
  legalize/Aggregates.cpp
  legalize/DeadEnds.cpp
  legalize/Integers.cpp
  legalize/Interface.cpp
  legalize/Intrinsics.cpp
  legalize/Legalize.cpp
  legalize/MemoryIntrinsics.cpp
  legalize/Objects.cpp
  legalize/Pointers.cpp
  legalize/Tidier.cpp
  legalize/Undef.cpp
  legalize/Vectors.cpp

  rules/AnnotationRules.cpp
  rules/CodeRules.cpp
  rules/EntryRules.cpp
  rules/HandleRules.cpp
  rules/MatrixRules.cpp
  rules/OperationRules.cpp
  rules/ResourceRules.cpp
  rules/RootSignatureRules.cpp
  rules/Rules.cpp
  rules/SignatureRules.cpp

  Describe.cpp
  Pack.cpp
  RawBuffer.cpp
  Unpack.cpp
)
target_link_libraries(StraitDXIL PUBLIC StraitWrite)
