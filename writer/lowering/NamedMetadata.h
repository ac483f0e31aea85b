//===- NamedMetadata.h - Named metadata and module flags --------*- C++ -*-===//

#ifndef STRAIT_WRITER_LOWERING_NAMEDMETADATA_H
#define STRAIT_WRITER_LOWERING_NAMEDMETADATA_H

#include "writer/formats/Features.h"

#include "llvm/IR/Module.h"

namespace strait::writer {

struct NamedList {
  llvm::StringRef Name;
  llvm::SmallVector<const llvm::MDNode *, 4> Operands;
};

/// The named metadata to write. The module is not changed.
std::vector<NamedList> oldNamedMetadata(const llvm::Module &M, Format Target);

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_NAMEDMETADATA_H
