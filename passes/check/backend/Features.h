//===- Features.h - Find the least change of subtarget ----------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_FEATURES_H
#define STRAIT_PASSES_CHECK_BACKEND_FEATURES_H

#include "Lab.h"

#include "llvm/MC/MCSubtargetInfo.h"

namespace strait::check {

/// Stands for the quoted name of the caller, so that one finding can serve for
/// every function with the same call.
constexpr llvm::StringLiteral CallerMark = "\2";

/// What a call needs, and how to provide it, in words.
struct Need {
  std::string What;   ///< "+aes".
  std::string Remark; ///< ", which x86-64 lacks".
  std::string Fix;
};

class FeatureSearch {
public:
  using Test = llvm::function_ref<bool(const Retarget &)>;

  FeatureSearch(const Lab &Bench, const llvm::Function &F);

  std::optional<Need> find(Test Works) const;
  /// As many features as go together. None for a GPU, which is what it is.
  Retarget everything() const;
  /// The function's CPU and features, in words.
  std::string subtarget() const;

private:
  struct Feature {
    std::string Flag;
    llvm::FeatureBitset Brings; ///< Itself, and all that it implies.
    unsigned NumCPUs = 0;
  };
  struct Processor {
    llvm::StringRef Name;
    llvm::FeatureBitset Has;
  };
  using Features = std::vector<const Feature *>;

  static Retarget changeFor(const Features &Set);
  bool goTogether(const Features &Set) const;
  Features compatible(const Features &Set) const;
  std::vector<Features> supersets() const;
  Features minimize(Features Set, Test Works) const;
  llvm::StringRef leastCPUWith(const Features &Set) const;
  std::optional<Need> findFeatures(Test Works) const;
  std::optional<Need> findForStreaming(Test Works) const;

  std::vector<llvm::StringRef> otherGPUs(llvm::StringRef Prefix) const;
  std::optional<Need> findForNVPTX(Test Works) const;
  std::optional<Need> findForAMDGPU(Test Works) const;

  const llvm::Triple &Target;
  std::string CPU, Given;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  /// The features that are not yet on, the most widespread first.
  std::vector<Feature> Pool;
  std::vector<Processor> Processors;
};

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_FEATURES_H
