//===- GPUs.cpp - Find a GPU on which a call compiles ---------------------===//

#include "GPUs.h"

#include "passes/check/Wording.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// The GPUs that follow the present one, and then those before it.
static std::vector<StringRef> otherGPUs(const Subtarget &Now,
                                        StringRef Prefix) {
  // gfx90a comes before gfx1010, and sm_90a before sm_100.
  auto Age = [&](StringRef Name) {
    StringRef Number = Now.Target.isNVPTX() ? Name.rtrim("af") : Name;
    return std::tuple(Number.size(), Number, Name);
  };
  std::vector<StringRef> Names;
  for (const Processor &P : Now.Processors)
    if (P.Name.starts_with(Prefix) && !P.Name.contains("generic") &&
        P.Name != Now.CPU)
      Names.push_back(P.Name);
  sort(Names, [&](StringRef A, StringRef B) { return Age(A) < Age(B); });
  auto Later = partition_point(
      Names, [&](StringRef N) { return Age(N) < Age(Now.CPU); });
  std::reverse(Names.begin(), Later);
  std::rotate(Names.begin(), Later, Names.end());
  return Names;
}

std::optional<Need> check::findForNVPTX(const Subtarget &Now, Trial Works) {
  std::vector<std::string> Versions;
  for (const SubtargetFeatureKV &Entry : Now.Info->getAllProcessorFeatures())
    if (StringRef(Entry.Key).starts_with("ptx"))
      Versions.push_back("+" + std::string(Entry.Key));

  std::vector<StringRef> GPUs = otherGPUs(Now, "sm_");
  GPUs.insert(GPUs.begin(), "");
  auto ByItself = [&](const std::string &GPU) -> std::optional<Need> {
    if (GPU.empty() || !Works({GPU}))
      return std::nullopt;
    return Need{GPU, " on the target machine", "compile with -mcpu=" + GPU};
  };
  for (StringRef Name : GPUs) {
    std::string GPU = Name.str();
    if (!Works({GPU, {Versions.back()}}))
      continue;
    if (std::optional<Need> Found = ByItself(GPU))
      return Found;
    std::string Version = *partition_point(
        Versions, [&](const std::string &V) { return !Works({GPU, {V}}); });
    if (!GPU.empty())
      return Need{formatv("{0} and {1}", GPU, Version),
                  " on the target machine",
                  formatv("compile with -mcpu={0} -mattr={1}", GPU, Version)};
    return Need{
        Version,
        formatv(" on the target machine; {0} is enough",
                Now.CPU.empty() ? "the default GPU" : printable(Now.CPU)),
        "compile with -mattr=" + Version +
            ", as NVPTX ignores the features of a function"};
  }
  // Some instructions were dropped from later versions.
  for (StringRef GPU : GPUs)
    if (std::optional<Need> Found = ByItself(GPU.str()))
      return Found;
  return std::nullopt;
}

std::optional<Need> check::findForAMDGPU(const Subtarget &Now, Trial Works) {
  // For a size of wave that the GPU lacks, the back end silently drops the
  // function.
  auto HasBothWaves = [](StringRef GPU) {
    return GPU.starts_with("gfx1") && !GPU.starts_with("gfx125");
  };
  const std::vector<std::string> Waves[] = {
      {"-wavefrontsize32", "+wavefrontsize64"},
      {"-wavefrontsize64", "+wavefrontsize32"}};
  for (const std::vector<std::string> &Wave : Waves)
    if (HasBothWaves(Now.CPU) && Works({"", Wave}))
      return Need{Wave.back(), "", addToCaller(Wave)};

  constexpr size_t MostNamed = 3;
  for (bool Wide : {false, true}) {
    std::vector<std::string> Found;
    std::vector<FeatureBitset> Tried;
    for (StringRef GPU : otherGPUs(Now, "gfx")) {
      const FeatureBitset &Has =
          find_if(Now.Processors, [&](auto &P) { return P.Name == GPU; })->Has;
      if (Found.size() == MostNamed || is_contained(Tried, Has) ||
          (Wide && !HasBothWaves(GPU)))
        continue;
      Tried.push_back(Has);
      if (Works({GPU.str(), Wide ? Waves[0] : std::vector<std::string>()}))
        Found.push_back(GPU.str());
    }
    std::string With = Wide ? " with +wavefrontsize64" : "";
    if (!Found.empty())
      return Need{"a GPU such as " + listOf(Found, "or") + With,
                  Now.CPU.empty() ? "" : ", not " + printable(Now.CPU),
                  "compile for " + Found.front() + With};
  }
  return std::nullopt;
}
