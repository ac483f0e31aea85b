//===- Attachments.h - Attachments in old formats ---------------*- C++ -*-===//

#ifndef STRAIT_WRITER_LOWERING_ATTACHMENTS_H
#define STRAIT_WRITER_LOWERING_ATTACHMENTS_H

#include "writer/formats/Refusals.h"

namespace strait::writer {

/// What to attach to \p Owner in place of \p Node, or null.
const llvm::MDNode *oldAttachment(const llvm::Value &Owner, unsigned Kind,
                                  const llvm::MDNode &Node, Format Target,
                                  Refusals &Refused);

/// The data before the entry of \p F, if any. The signature that
/// -fsanitize=function looks for there is an attachment in LLVM 22.
const llvm::Constant *oldPrefixData(const llvm::Function &F);

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_ATTACHMENTS_H
