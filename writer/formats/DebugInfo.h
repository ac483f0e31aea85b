//===- DebugInfo.h - The debug info that each format has --------*- C++ -*-===//

#ifndef STRAIT_WRITER_FORMATS_DEBUGINFO_H
#define STRAIT_WRITER_FORMATS_DEBUGINFO_H

#include "writer/formats/Features.h"

#include "llvm/IR/DebugInfoMetadata.h"

namespace strait::writer {

/// Whether the format has every operation in \p Expression.
bool canWrite(const llvm::DIExpression &Expression, Format Target);

/// Old verifiers reject a global with no name, such as a string literal.
inline bool isListed(const llvm::DIGlobalVariableExpression &Global) {
  return !Global.getVariable()->getName().empty();
}

/// The oldest format whose types can have this DWARF tag.
Since firstWithTag(unsigned Tag);

} // namespace strait::writer

#endif // STRAIT_WRITER_FORMATS_DEBUGINFO_H
