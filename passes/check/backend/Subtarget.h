//===- Subtarget.h - What a function is compiled for ------------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_SUBTARGET_H
#define STRAIT_PASSES_CHECK_BACKEND_SUBTARGET_H

#include "Lab.h"

#include "llvm/MC/MCSubtargetInfo.h"

namespace strait::check {

struct Processor {
  llvm::StringRef Name;
  llvm::FeatureBitset Has;
};

struct Subtarget {
  Subtarget(const Lab &Bench, const llvm::Function &F);

  /// \p Bits, and all that they imply.
  llvm::FeatureBitset closureOf(llvm::FeatureBitset Bits) const;
  std::string inWords() const;

  const llvm::Triple &Target;
  std::string CPU, Features;
  std::unique_ptr<llvm::MCSubtargetInfo> Info;
  std::vector<Processor> Processors; ///< All that the target knows.
};

/// Stands for the quoted name of the caller, so that one finding can serve for
/// every function with the same call.
constexpr llvm::StringLiteral CallerMark = "\2";

/// What a call needs, and how to provide it, in words.
struct Need {
  std::string What;   ///< "+aes".
  std::string Remark; ///< ", which x86-64 lacks".
  std::string Fix;
};

/// Whether a call compiles after a change.
using Trial = llvm::function_ref<bool(const Retarget &)>;

/// The fix that adds \p Flags to the caller.
std::string addToCaller(llvm::ArrayRef<std::string> Flags);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_SUBTARGET_H
