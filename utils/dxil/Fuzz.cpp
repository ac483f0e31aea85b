//===- Fuzz.cpp - Feed arbitrary bytes to the container code --------------===//
//
// fuzz.sh runs this under libFuzzer, and the unit tests on seeded mutations.
// LLVM's bitcode reader is left out: it is not made for hostile input, and a
// digest stands between it and damage.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/container/Container.h"
#include "writer/dxil/container/Parts.h"
#include "writer/dxil/container/RootSignature.h"

#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace strait::dxil;

static void readRootSignature(StringRef Bytes) {
  std::optional<RootSignature> Root =
      expectedToStdOptional(RootSignature::parse(Bytes));
  if (!Root)
    return;
  Resource Buffer = {
      ResourceClass::UAV, ResourceKind::RawBuffer, 0, 7, 3, 1, ""};
  if (!Root->whyUnreachable(Buffer, Stage::Pixel).empty())
    Root->addRootUAV(Buffer);
  std::string Written = Root->serialize();
  if (cantFail(RootSignature::parse(Written)).serialize() != Written)
    reportFatalInternalError("a root signature changed on its way out and in");
}

static void readPart(const Part &P) {
  consumeError(parseProgram(P).takeError());
  readRootSignature(P.Data);
  LLVMContext Context;
  Module M("", Context);
  consumeError(readSubobjects(P.Data, M));
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  readPart({"DXIL", Bytes});
  std::optional<Container> Outer = expectedToStdOptional(parseContainer(Bytes));
  if (!Outer)
    return 0;
  for (const Part &P : Outer->Parts)
    readPart(P);
  SmallString<0> Written;
  writeContainer(Outer->Parts, /*Preview=*/false, Written);
  if (!equal(cantFail(parseContainer(Written)).Parts, Outer->Parts,
             [](const Part &Left, const Part &Right) {
               return Left.Tag == Right.Tag && Left.Data == Right.Data;
             }))
    reportFatalInternalError("a container changed on its way out and in");
  return 0;
}
