//===- Catalog.h - Searching the names of intrinsics ------------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_CATALOG_H
#define STRAIT_PASSES_CHECK_CATALOG_H

#include "Signature.h"

#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"

namespace strait::check {

/// The intrinsic that LLVM takes the written name of \p F for, if any.
llvm::Intrinsic::ID idOf(const llvm::Function &F);

/// The parts of \p Name that follow the name of \p ID.
llvm::SmallVector<llvm::StringRef> suffixesOf(llvm::StringRef Name,
                                              llvm::Intrinsic::ID ID);
/// The types that those parts stand for, with null where one is not known.
Overloads suffixTypes(llvm::StringRef Name, llvm::Intrinsic::ID ID,
                      llvm::LLVMContext &Context);
/// Those parts that are not types.
llvm::SmallVector<llvm::StringRef> straysOf(llvm::StringRef Name,
                                            llvm::Intrinsic::ID ID);
/// \p Name less the types at its end.
llvm::StringRef withoutSuffixes(llvm::StringRef Name);

/// The name of \p ID with the suffixes for \p Choice.
std::string mangle(llvm::Intrinsic::ID ID, llvm::ArrayRef<llvm::Type *> Choice,
                   const llvm::Module &M);
/// The name that \p ID has with the type of \p F, if that type is valid.
std::optional<std::string> nameWithTypeOf(llvm::Intrinsic::ID ID,
                                          const llvm::Function &F);

/// The valid declaration of \p ID that differs least from \p F, in quotes.
/// Empty if there is none.
std::string nearestDeclaration(llvm::Intrinsic::ID ID, const llvm::Function &F);

/// "x86" for llvm.x86.*. Empty for an intrinsic of every target.
llvm::StringRef targetOf(llvm::Intrinsic::ID ID);
bool isForeign(llvm::Intrinsic::ID ID, const llvm::Triple &Target);

/// The few intrinsics that \p Name may be a misspelling of, nearest first.
llvm::SmallVector<llvm::Intrinsic::ID> spelledLike(llvm::StringRef Name);
/// The name of the nearest variant of \p ID that has the type of \p F.
std::optional<std::string> siblingWithTypeOf(llvm::Intrinsic::ID ID,
                                             const llvm::Function &F);
/// What to do about \p Name, if it is an intrinsic that LLVM once had.
std::optional<llvm::StringRef> adviceIfRemoved(llvm::StringRef Name);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_CATALOG_H
