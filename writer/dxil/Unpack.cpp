//===- Unpack.cpp - Open a container --------------------------------------===//

#include "writer/dxil/Unpack.h"

#include "strait/DXIL.h"
#include "writer/dxil/container/Bitcode.h"
#include "writer/dxil/container/Parts.h"
#include "writer/dxil/model/Metadata.h"
#include "writer/dxil/stored/DebugInfo.h"
#include "writer/dxil/stored/StoredForm.h"

using namespace llvm;

namespace strait::dxil {

Expected<OpenedShader> openShader(MemoryBufferRef File, LLVMContext &Context) {
  OpenedShader Result;
  if (Error Fault = parseContainer(File.getBuffer()).moveInto(Result.Outer))
    return Fault;
  ArrayRef<Part> Parts = Result.Outer.Parts;
  const Part *Code = findPart(Parts, "DXIL");
  if (!Code)
    return createStringError(
        findPart(Parts, "SHEX") || findPart(Parts, "SHDR")
            ? "the container holds DXBC for shader model 5 or older, not DXIL"
            : "the container has no DXIL part");
  if (Error Fault = readProgram(*Code, File.getBufferIdentifier(), Context)
                        .moveInto(Result.Code))
    return Fault;
  // The first compilers did not name their validator.
  if (!Result.Code->getNamedMetadata("dx.valver"))
    setNamed(*Result.Code, "dx.valver", versionNode(Context, 0));
  if (Error Fault = readShader(*Result.Code).moveInto(Result.Declared))
    return Fault;
  Program Header = cantFail(parseProgram(*Code));
  if (Header.Kind != to_underlying(Result.Declared.Kind) ||
      Header.Minor != Result.Declared.Minor)
    return createStringError(
        "damaged container: the header of its DXIL part does not say " +
        Result.Declared.profile() + ", as the module does");
  if (const Part *RuntimeData = findPart(Parts, "RDAT"))
    if (Error Fault = readSubobjects(RuntimeData->Data, *Result.Code))
      return Fault;
  return Result;
}

Expected<std::unique_ptr<Module>> unpack(MemoryBufferRef Container,
                                         LLVMContext &Context) {
  Expected<OpenedShader> Opened = openShader(Container, Context);
  if (!Opened)
    return Opened.takeError();
  Module &M = *Opened->Code;
  if (const Part *Debug = findPart(Opened->Outer.Parts, "ILDB"))
    adoptDebugInfo(*Debug, M);
  protect(M);
  storeOrigin(M, Opened->Outer.Parts);
  return std::move(Opened->Code);
}

} // namespace strait::dxil
