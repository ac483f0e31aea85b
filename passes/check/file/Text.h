//===- Text.h - Read textual IR just as it is written -----------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_FILE_TEXT_H
#define STRAIT_PASSES_CHECK_FILE_TEXT_H

#include "Input.h"
#include "strait/Check.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Support/SourceMgr.h"

#include <map>

namespace strait::check {

class TextFile {
public:
  /// \p Source must end in a null, and outlive this.
  explicit TextFile(llvm::StringRef Source);

  std::optional<SyntaxError> parseInto(llvm::Module &M,
                                       llvm::DataLayoutCallbackTy Layout);

  /// Where \p F is, as an offset into the source.
  std::optional<size_t> offsetOf(const Finding &F) const;
  unsigned lineOf(size_t Offset) const;

private:
  /// A global whose name starts with "llvm.", and each place that names it.
  struct ReservedName {
    std::vector<size_t> Offsets;
    bool IsFunction = false;
  };

  void scan(llvm::LLVMContext &Context);
  void noteGlobal(size_t At, bool InHeader, llvm::LLVMContext &Context);
  void relabelSummary(size_t At);
  void hideIntrinsics();
  void revealIntrinsics(llvm::Module &M);

  llvm::StringRef Source;
  /// What the parser sees. Offsets are the same in both.
  std::string Hidden;
  llvm::SourceMgr Lines;
  llvm::AsmParserContext Positions;
  /// Where each global is declared or defined.
  llvm::StringMap<size_t> Globals;
  std::map<std::string, ReservedName> Reserved;
};

/// The offset in \p Text, a call or a declaration, of the parameter
/// \p Argument, or else of the name. For any other text it is 0.
size_t caretIn(llvm::StringRef Text, std::optional<unsigned> Argument);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_FILE_TEXT_H
