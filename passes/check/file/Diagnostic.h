//===- Diagnostic.h - A finding, with its place in a file -------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_FILE_DIAGNOSTIC_H
#define STRAIT_PASSES_CHECK_FILE_DIAGNOSTIC_H

#include "strait/Check.h"

namespace strait::check {

/// It outlives its module, so the pointers in Fault are null.
struct Diagnostic {
  Finding Fault;
  /// Line is 0 if only the file is known. Column counts bytes.
  SourcePosition At;
  /// The same column in code points.
  unsigned Character = 0;
  /// Where the front end's source has it, if At is in a text file of IR.
  std::optional<SourcePosition> Origin = std::nullopt;
  std::string Function = {};
  /// The line to show, cut at the caret.
  std::string Before = {}, After = {};
};

void print(llvm::raw_ostream &OS, const Diagnostic &D, bool Colour);
void writeSarif(llvm::raw_ostream &OS, llvm::ArrayRef<Diagnostic> Diagnostics);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_FILE_DIAGNOSTIC_H
