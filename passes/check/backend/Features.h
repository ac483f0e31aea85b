//===- Features.h - Find the least change of subtarget ----------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_FEATURES_H
#define STRAIT_PASSES_CHECK_BACKEND_FEATURES_H

#include "Subtarget.h"

namespace strait::check {

class FeatureSearch {
public:
  FeatureSearch(const Lab &Bench, const llvm::Function &F);

  std::optional<Need> find(Trial Works) const;
  /// As many features as go together. None for a GPU, which is what it is.
  Retarget everything() const;
  const Subtarget &subtarget() const { return Now; }

private:
  struct Feature {
    std::string Flag;
    llvm::FeatureBitset Brings; ///< Itself, and all that it implies.
    unsigned NumCPUs = 0;
  };
  using Features = std::vector<const Feature *>;

  static Retarget changeFor(const Features &Set);
  bool goTogether(const Features &Set) const;
  Features compatible(const Features &Set) const;
  std::vector<Features> supersets() const;
  Features minimize(Features Set, Trial Works) const;
  llvm::StringRef leastCPUWith(const Features &Set) const;
  std::optional<Need> findFeatures(Trial Works) const;
  std::optional<Need> findForStreaming(Trial Works) const;

  Subtarget Now;
  /// The features that are not yet on, the most widespread first.
  std::vector<Feature> Pool;
};

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_FEATURES_H
