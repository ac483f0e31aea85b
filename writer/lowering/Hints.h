//===- Hints.h - Attachments and named metadata in old formats --*- C++ -*-===//

#ifndef STRAIT_WRITER_LOWERING_HINTS_H
#define STRAIT_WRITER_LOWERING_HINTS_H

#include "writer/formats/Refusals.h"

namespace strait::writer {

/// What to attach to \p Owner in place of \p Node, or null.
const llvm::MDNode *oldAttachment(const llvm::Value &Owner, unsigned Kind,
                                  const llvm::MDNode &Node, Format Target,
                                  Refusals &Refused);

struct NamedList {
  llvm::StringRef Name;
  llvm::SmallVector<const llvm::MDNode *, 4> Operands;
};

/// The named metadata to write. The module is not changed.
std::vector<NamedList> oldNamedMetadata(const llvm::Module &M, Format Target);

/// The data before the entry of \p F, if any. The signature that
/// -fsanitize=function looks for there is an attachment in LLVM 22.
const llvm::Constant *oldPrefixData(const llvm::Function &F);

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_HINTS_H
