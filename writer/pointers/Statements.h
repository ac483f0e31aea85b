//===- Statements.h - Pointees that the caller has stated -------*- C++ -*-===//
//
// strait/Writer.h describes the metadata that holds them.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_POINTERS_STATEMENTS_H
#define STRAIT_WRITER_POINTERS_STATEMENTS_H

#include "strait/Writer.h"

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Metadata.h"

#include <vector>

namespace strait::writer {

/// The type of each function, or of each variable's value, that has one stated.
using StatedTypes = llvm::DenseMap<const llvm::GlobalObject *, llvm::Type *>;

inline bool isNamedStruct(llvm::Type *T) {
  return T->isStructTy() && !llvm::cast<llvm::StructType>(T)->isLiteral();
}

/// \p Like, which is a pointer or a vector of them, with a pointee.
llvm::Type *pointerTo(llvm::Type *Pointee, llvm::Type *Like);

/// \p Typed with `ptr` in place of each typed pointer.
llvm::Type *withoutPointees(llvm::Type *Typed);

/// Each named struct with stated fields, beside a literal struct of those.
std::vector<std::pair<llvm::StructType *, llvm::Type *>>
statedStructs(const llvm::Module &M);

/// What typedConstant() was given, or nulls if \p Node is not its result.
std::pair<llvm::Constant *, llvm::Type *>
readTypedConstant(const llvm::MDTuple &Node);

/// Whether named metadata belongs to Strait, and so stays out of the bitcode.
inline bool isOwnMetadata(llvm::StringRef Name) {
  return Name.starts_with("strait.");
}

/// Describes the first statement that does not follow the grammar, if any.
std::optional<std::string> malformedStatement(const llvm::Module &M);

} // namespace strait::writer

#endif // STRAIT_WRITER_POINTERS_STATEMENTS_H
