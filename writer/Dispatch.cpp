//===- Dispatch.cpp - From a format's name to a file ----------------------===//

#include "writer/Dispatch.h"

#include "strait/Writer.h"

#include "llvm/Support/FileOutputBuffer.h"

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

Error writer::saveFile(StringRef Path, ArrayRef<char> Bytes) {
  // Unlike writeToOutput(), this does not rename a file over a pipe or device.
  auto File = FileOutputBuffer::create(Path, Bytes.size());
  if (!File)
    return createFileError(Path, File.takeError());
  copy(Bytes, (*File)->getBufferStart());
  if (Error Failure = (*File)->commit())
    return createFileError(Path, std::move(Failure));
  return Error::success();
}
