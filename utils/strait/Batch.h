//===- Batch.h - Run one task on many files ---------------------*- C++ -*-===//

#ifndef STRAIT_UTILS_STRAIT_BATCH_H
#define STRAIT_UTILS_STRAIT_BATCH_H

#include "Command.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace strait {

/// Works on one file, and prints its diagnostics to the given stream.
using FileTask =
    llvm::function_ref<ExitCode(size_t Index, llvm::raw_ostream &Log)>;

/// Runs \p Task for each file on \p Jobs threads, or on one for each core if
/// that is zero. A failure, even a crash, ends only its own file. Diagnostics
/// come out in the order of the files. Returns the worst result.
ExitCode runBatch(llvm::ArrayRef<std::string> Files, unsigned Jobs,
                  FileTask Task);

} // namespace strait

#endif // STRAIT_UTILS_STRAIT_BATCH_H
