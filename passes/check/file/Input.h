//===- Input.h - Files that LLVM's readers cannot be given ------*- C++ -*-===//
//
// LLVM's readers take an empty file for a module, print a foreign one to the
// terminal, and crash on some others. Every command that reads IR uses these.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_CHECK_FILE_INPUT_H
#define STRAIT_PASSES_CHECK_FILE_INPUT_H

#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace strait::check {

struct SyntaxError {
  std::string Message;
  /// Unset if the file is not worth showing.
  std::optional<size_t> Offset = std::nullopt;
};

/// The text in \p Bytes, as UTF-8 with no byte-order mark. It may be kept in
/// \p Storage. Unset for bitcode.
std::optional<llvm::StringRef> textIn(llvm::StringRef Bytes,
                                      std::string &Storage);

/// Calls \p Visit with the offset of each of the characters \p Wanted that is
/// in no string or comment. It is many times as fast as LLVM's lexer.
void forEachInCode(llvm::StringRef Source, llvm::StringRef Wanted,
                   llvm::function_ref<void(size_t)> Visit);

/// Why \p Source must not reach the parser.
std::optional<SyntaxError> screenText(llvm::StringRef Source);

/// What to say when the parser has failed on \p Source, having read \p Part.
/// It saw \p Parsed, which has the same offsets and may be longer.
SyntaxError explainFailure(const llvm::SMDiagnostic &Failure,
                           llvm::StringRef Source, llvm::StringRef Parsed,
                           const llvm::Module &Part);
/// What to say when the bitcode reader has failed.
std::string explainFailure(llvm::Error Failure);

/// Runs \p Read, and returns what to say if it crashes. Only for a program of
/// our own, because it takes over signals and fatal errors.
std::optional<std::string> readGuarded(llvm::function_ref<void()> Read);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_FILE_INPUT_H
