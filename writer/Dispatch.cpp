//===- Dispatch.cpp - From a format's name to a file ----------------------===//

#include "writer/Dispatch.h"

#include "strait/Writer.h"

using namespace llvm;
using namespace strait;

Expected<writer::WriteFunction> writer::findWriter(StringRef FormatName) {
  if (std::optional<Format> Target = parseFormat(FormatName))
    return [Target](Module &M, SmallVectorImpl<char> &Out) {
      return writeBitcode(M, Out, {*Target});
    };
  return createStringError("unknown format '" + FormatName +
                           "'; the formats are 3.7, 5, 7 and 14");
}
