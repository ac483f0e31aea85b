//===- OutputFile.cpp - Replace a file whole or not at all ----------------===//
//
// llvm::writeToOutput() adds each file to a list that never shrinks, which
// makes a batch quadratic. It also replaces links and devices.
//
//===----------------------------------------------------------------------===//

#include "writer/driver/OutputFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
namespace fs = sys::fs;

static std::error_code writeAll(raw_fd_ostream &OS, StringRef Bytes,
                                bool Close) {
  OS.SetUnbuffered();
  OS << Bytes;
  if (Close)
    OS.close();
  std::error_code Fault = OS.error();
  OS.clear_error();
  return Fault;
}

Error strait::writeFile(StringRef Path, StringRef Bytes) {
  SmallString<128> Target(Path), Temporary;
  fs::file_status Old;
  if (!fs::status(Path, Old, /*follow=*/false) && fs::is_symlink_file(Old) &&
      !fs::status(Path, Old) && fs::is_regular_file(Old))
    if (std::error_code Fault = fs::real_path(Path, Target))
      return errorCodeToError(Fault);

  std::error_code Fault;
  if (Path == "-" || (fs::exists(Old) && !fs::is_regular_file(Old))) {
    raw_fd_ostream OS(Path, Fault);
    return errorCodeToError(Fault ? Fault : writeAll(OS, Bytes, Path != "-"));
  }

  int Descriptor = -1;
  // createUniqueFile() would also fill in each '%' of the target's own name.
  std::string Name = ".strait-" + utohexstr(sys::Process::GetRandomNumber()) +
                     "-" + utohexstr(get_threadid());
  sys::path::append(Temporary, sys::path::parent_path(Target), Name);
  if ((Fault = fs::openFileForWrite(
           Temporary, Descriptor, fs::CD_CreateNew, fs::OF_None,
           fs::exists(Old) ? Old.permissions() : fs::all_read | fs::all_write)))
    return errorCodeToError(Fault);
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  if ((Fault = writeAll(OS, Bytes, true)) ||
      (Fault = fs::rename(Temporary, Target)))
    consumeError(errorCodeToError(fs::remove(Temporary)));
  return errorCodeToError(Fault);
}
