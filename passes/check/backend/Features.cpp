//===- Features.cpp - Find the least change of subtarget ------------------===//
//
// A target has hundreds of features, and a trial takes milliseconds. So first
// a large set that works is found, and then it is cut down. With the features
// in order of how many CPUs have them, the shortest prefix that works ends in
// one that is needed, and is as widespread as it can be. That takes a dozen
// trials for each feature in the answer.
//
//===----------------------------------------------------------------------===//

#include "Features.h"

#include "GPUs.h"
#include "passes/check/Wording.h"

#include "llvm/IR/Function.h"
#include "llvm/TargetParser/RISCVISAInfo.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// Modes and restrictions, which are no advice to give, and which break what
/// else is being tried.
static bool addsInstructions(const Triple &T, StringRef Name) {
  if (T.isRISCV())
    return RISCVISAInfo::isSupportedExtensionFeature(Name) && Name != "e";
  static constexpr StringLiteral Words[] = {
      "-mode",        "32bit",        "64bit",          "soft-float",
      "single-float", "reserve-",     "call-saved",     "execute-only",
      "no-",          "noarm",        "disable",        "harden",
      "retpoline",    "lvi-",         "seses",          "slow",
      "prefer",       "strict-align", "tagged-globals", "class",
      "armv",         "long-calls",   "mips16",         "micromips"};
  // AArch64 has "all" for the sake of disassemblers.
  return Name != "all" &&
         none_of(Words, [&](StringRef Word) { return Name.contains(Word); });
}

FeatureSearch::FeatureSearch(const Lab &Bench, const Function &F)
    : Now(Bench, F) {
  FeatureBitset Tuning;
  for (const SubtargetSubTypeKV &P : Now.Info->getAllProcessorDescriptions())
    Tuning |= P.TuneImplies.getAsBitset();

  for (const SubtargetFeatureKV &Entry : Now.Info->getAllProcessorFeatures()) {
    bool IsOn = Now.Info->hasFeature(Entry.Value);
    if (StringRef(Entry.Key) == "soft-float" &&
        (IsOn || F.getFnAttribute("use-soft-float").getValueAsBool()))
      Pool.push_back({"-soft-float", {}, UINT_MAX});
    unsigned NumCPUs = count_if(
        Now.Processors, [&](const Processor &P) { return P.Has[Entry.Value]; });
    if (!IsOn && addsInstructions(Now.Target, Entry.Key) &&
        (NumCPUs || !Tuning[Entry.Value]))
      Pool.push_back({"+" + std::string(Entry.Key),
                      Now.closureOf({Entry.Value}), NumCPUs});
  }
  // This also puts each feature after those that it implies.
  sort(Pool, [](const Feature &A, const Feature &B) {
    return std::tuple(B.NumCPUs, A.Brings.count(), A.Flag.size(), A.Flag) <
           std::tuple(A.NumCPUs, B.Brings.count(), B.Flag.size(), B.Flag);
  });
}

Retarget FeatureSearch::changeFor(const Features &Set) {
  Retarget Change;
  for (const Feature *F : Set)
    Change.Features.push_back(F->Flag);
  return Change;
}

/// Only RISC-V refuses some combinations.
bool FeatureSearch::goTogether(const Features &Set) const {
  if (!Now.Target.isRISCV())
    return true;
  std::vector<std::string> Flags = changeFor(Set).Features;
  for (const SubtargetFeatureKV &On : Now.Info->getEnabledProcessorFeatures())
    Flags.push_back("+" + std::string(On.Key));
  return !errorToBool(
      RISCVISAInfo::parseFeatures(Now.Target.isRISCV64() ? 64 : 32, Flags)
          .takeError());
}

/// As much of \p Set as goes together, the earlier features first.
FeatureSearch::Features FeatureSearch::compatible(const Features &Set) const {
  Features Kept;
  std::vector<ArrayRef<const Feature *>> Parts = {Set};
  while (!Parts.empty()) {
    ArrayRef<const Feature *> Part = Parts.back();
    Parts.pop_back();
    append_range(Kept, Part);
    if (goTogether(Kept))
      continue;
    Kept.resize(Kept.size() - Part.size());
    if (Part.size() > 1) {
      Parts.push_back(Part.drop_front(Part.size() / 2));
      Parts.push_back(Part.take_front(Part.size() / 2));
    }
  }
  return Kept;
}

/// The sets to try: all features, then those of a few CPUs in case one feature
/// spoils the rest, then each that did not go with the others.
std::vector<FeatureSearch::Features> FeatureSearch::supersets() const {
  Features Whole;
  append_range(Whole, make_pointer_range(Pool));
  std::vector<Features> Sets = {compatible(Whole)};

  constexpr unsigned MostCPUs = 6;
  FeatureBitset Covered = Now.Info->getFeatureBits();
  auto Gain = [&](const Processor &P) { return (P.Has & ~Covered).count(); };
  for (unsigned N = 0; N < MostCPUs && !Now.Processors.empty(); ++N) {
    const Processor &Best = *max_element(
        Now.Processors, [&](const Processor &A, const Processor &B) {
          return Gain(A) < Gain(B);
        });
    Covered |= Best.Has;
    Features Set;
    copy_if(Whole, std::back_inserter(Set),
            [&](const Feature *F) { return (F->Brings & ~Best.Has).none(); });
    Sets.push_back(compatible(Set));
  }

  for (const Feature *F : Whole)
    if (!is_contained(Sets.front(), F) && goTogether({F}))
      Sets.push_back({F});
  erase_if(Sets, [](const Features &Set) { return Set.empty(); });
  return Sets;
}

Retarget FeatureSearch::everything() const {
  if (Now.Target.isNVPTX() || Now.Target.isAMDGCN() || Pool.empty())
    return {};
  std::vector<Features> Sets = supersets();
  return Sets.empty() ? Retarget() : changeFor(Sets.front());
}

FeatureSearch::Features FeatureSearch::minimize(Features Set,
                                                Trial Works) const {
  Features Needed;
  auto WorksWith = [&](size_t Prefix) {
    Features Tried = Needed;
    append_range(Tried, ArrayRef(Set).take_front(Prefix));
    return Works(changeFor(compatible(Tried)));
  };
  do {
    size_t Length =
        *partition_point(seq_inclusive<size_t>(1, Set.size()), [&](size_t N) {
          return N < Set.size() && !WorksWith(N);
        });
    Needed.insert(Needed.begin(), Set[Length - 1]);
    Set.resize(Length - 1);
  } while (!Set.empty() && !WorksWith(0));

  // One may have been needed only to make up for another in the prefix.
  for (const Feature *F : Features(Needed)) {
    Features Fewer = Needed;
    erase(Fewer, F);
    if (!Fewer.empty() && Works(changeFor(Fewer)))
      Needed = Fewer;
  }
  return Needed;
}

/// The least CPU that has \p Set and all that the present one has.
StringRef FeatureSearch::leastCPUWith(const Features &Set) const {
  FeatureBitset Wanted;
  for (const Feature *F : Set)
    Wanted |= F->Brings;
  const Processor *Best = nullptr;
  for (const Processor &P : Now.Processors)
    if (P.Name == Now.CPU && (Wanted & ~P.Has).none())
      return ""; // The function turns them off.
    else if (P.Name == Now.CPU && Now.Target.isX86())
      Wanted |= P.Has;
  // The names with an underscore are aliases, for function multiversioning.
  for (const Processor &P : Now.Processors)
    if ((Wanted & ~P.Has).none() && !P.Name.contains('_') &&
        (!Best || P.Has.count() < Best->Has.count()))
      Best = &P;
  return Best && !Now.Target.isRISCV() && !Now.Target.isARM() &&
                 !Now.Target.isThumb()
             ? Best->Name
             : "";
}

std::optional<Need> FeatureSearch::findFeatures(Trial Works) const {
  std::vector<Features> Sets = supersets();
  auto Set = find_if(Sets, [&](auto &Each) { return Works(changeFor(Each)); });
  if (Set == Sets.end())
    return std::nullopt;
  Features Needed = minimize(*Set, Works);

  // Another way may do without the rarest of them.
  Features Others = *Set;
  erase_if(Others, [&](const Feature *F) {
    return F == Needed.back() || (Needed.back()->Brings.any() &&
                                  (Needed.back()->Brings & ~F->Brings).none());
  });
  auto InWords = [](const Features &Found) {
    std::vector<std::string> Flags = changeFor(Found).Features;
    sort(Flags);
    return listOf(Flags, "and");
  };
  Need Result{InWords(Needed), "", ""};

  StringRef Model = leastCPUWith(Needed);
  if (!Now.CPU.empty() && (Now.Features.empty() || !Model.empty()) &&
      Needed.front()->Brings.any())
    Result.Remark = ", which " + printable(Now.CPU) + " lacks";
  Result.Fix = addToCaller(changeFor(Needed).Features);
  if (!Model.empty() && Needed.front()->Brings.any())
    Result.Fix += formatv(", or compile for a CPU such as {0}", Model);
  if (!Others.empty() && Works(changeFor(Others)))
    Result.Fix += "; it also compiles with " + InWords(minimize(Others, Works));
  return Result;
}

/// Most of SME runs only in a function that is in streaming mode.
std::optional<Need> FeatureSearch::findForStreaming(Trial Works) const {
  constexpr StringLiteral Streaming = "aarch64_pstate_sm_enabled";
  auto WorksStreaming = [&](Retarget Change) {
    Change.Attribute = Streaming;
    return Works(Change);
  };
  std::string Fix =
      formatv("give {0} the attribute \"{1}\"", CallerMark, Streaming);
  if (WorksStreaming({}))
    return Need{"streaming mode", "", Fix};
  std::optional<Need> Found = findFeatures(WorksStreaming);
  if (!Found)
    return std::nullopt;
  return Need{Found->What + " in streaming mode", "",
              Fix + ", and " + Found->Fix};
}

std::optional<Need> FeatureSearch::find(Trial Works) const {
  if (Now.Target.isNVPTX())
    return findForNVPTX(Now, Works);
  if (Now.Target.isAMDGCN())
    return findForAMDGPU(Now, Works);
  std::optional<Need> Found = findFeatures(Works);
  return !Found && Now.Target.isAArch64() ? findForStreaming(Works) : Found;
}
