//===- Names.h - What the name of an intrinsic says -------------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_RULES_NAMES_H
#define STRAIT_PASSES_CHECK_RULES_NAMES_H

#include "Signature.h"

#include "llvm/IR/Function.h"
#include "llvm/TargetParser/Triple.h"

namespace strait::check {

/// The intrinsic that LLVM takes the written name of \p F for, if any.
llvm::Intrinsic::ID idOf(const llvm::Function &F);

/// Whether \p Part of a name is spelt as the suffix of a type is.
bool looksLikeType(llvm::StringRef Part);
/// The types that follow the name of \p ID in \p Name. Null if not known.
Overloads suffixTypes(llvm::StringRef Name, llvm::Intrinsic::ID ID,
                      llvm::LLVMContext &Context);
/// The parts that follow it and are not types.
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

/// Whether the upgrader replaces \p F under its proper name \p Name. It is safe
/// to ask only then, since the signature is valid.
bool isUpgraded(const llvm::Function &F, llvm::StringRef Name);
/// Whether LLVM reads the declaration \p F without changing it.
bool isCurrent(const llvm::Function &F);

/// "x86" for llvm.x86.*. Empty for an intrinsic of every target.
llvm::StringRef targetOf(llvm::Intrinsic::ID ID);
bool isForeign(llvm::Intrinsic::ID ID, const llvm::Triple &Target);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_RULES_NAMES_H
