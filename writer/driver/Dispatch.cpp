//===- Dispatch.cpp - From a format's name to a file ----------------------===//

#include "writer/driver/Dispatch.h"

#include "strait/DXIL.h"
#include "strait/Writer.h"

#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace strait;

Expected<writer::WriteFunction> writer::findWriter(StringRef FormatName,
                                                   bool InPlace) {
  if (std::optional<Format> Target = parseFormat(FormatName))
    return [Target, InPlace](Module &M, SmallVectorImpl<char> &Out) {
      return writeBitcode(M, Out, {.Target = *Target, .InPlace = InPlace});
    };
  if (FormatName == "dxil")
    return [](Module &M, SmallVectorImpl<char> &Out) {
      return strait::dxil::pack(M, Out, [&](const Twine &Warning) {
        M.getContext().diagnose(DiagnosticInfoGeneric(Warning, DS_Warning));
      });
    };
  return createStringError("unknown format '" + FormatName +
                           "'; the formats are " + AllFormats);
}
