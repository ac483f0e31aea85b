//===- Blame.cpp - Find the calls that a function fails by ----------------===//
//
// A probe that fails proves nothing: the real call may be dead, or folded, or
// have operands that the probe lacks. So an error is given only if the real
// function fails. Probes name the suspects, and a suspect is guilty if the
// function compiles without the suspects but not with this one put back.
//
// A function that takes a scalable vector, on a CPU that has none, fails with
// no call at all. There the probes have the last word on which call to name.
//
//===----------------------------------------------------------------------===//

#include "Blame.h"

#include "Remedy.h"
#include "Subtarget.h"
#include "passes/check/Wording.h"
#include "passes/check/probe/Probe.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

#include <map>
#include <set>

using namespace llvm;
using namespace strait;
using namespace strait::check;

using Calls = std::vector<CallBase *>;

namespace {
class Inquiry {
public:
  Inquiry(const Lab &Bench, const CheckOptions &Options)
      : Bench(Bench), Options(Options) {}

  std::vector<Finding> run(ArrayRef<CallBase *> Doubtful);

private:
  unsigned shapeOf(const CallBase *Call) { return Shapes.insert(*Call).first; }
  void probe(ArrayRef<CallBase *> Some);
  const Outcome &probeOf(const CallBase *Call) { return Probes[shapeOf(Call)]; }
  Outcome emptyProbe(CallBase &Like) const;
  bool restCompiles(CallBase &Call) const;

  void blameFailure(Function &F, const Calls &Live, const Outcome &Whole);
  void blameTypes(const Calls &Suspects, CallBase &First, const Outcome &Whole);
  void blameObjections(const Calls &Live, const Outcome &Whole);
  Finding search(CallBase &Call, const Outcome &Symptom,
                 const std::optional<Experiment> &InPlace);
  void convict(CallBase &Call, const Outcome &Symptom,
               const std::optional<Experiment> &InPlace = std::nullopt);
  void add(CallBase &Call, Finding Fault);

  const Lab &Bench;
  const CheckOptions &Options;
  CallShapes Shapes;
  std::map<unsigned, Outcome> Probes;
  std::map<unsigned, Finding> Remedies;
  DenseMap<std::pair<Function *, AttributeSet>, Finding> Lacks;
  std::set<std::pair<const Function *, std::string>> Said;
  std::vector<Finding> Findings;
};
} // namespace

/// Those of \p Some that the back end will not drop.
static Calls liveAmong(const Calls &Some, Function &F, bool Optimized) {
  SetVector<const Instruction *> Live;
  for (BasicBlock *Block : depth_first(&F))
    for (Instruction &I : *Block)
      if (!Optimized || !wouldInstructionBeTriviallyDead(&I))
        Live.insert(&I);
  for (size_t Next = 0; Next < Live.size(); ++Next)
    for (const Value *Operand : Live[Next]->operand_values())
      if (const auto *I = dyn_cast<Instruction>(Operand))
        Live.insert(I);
  Calls Result;
  copy_if(Some, std::back_inserter(Result),
          [&](CallBase *Call) { return Live.contains(Call); });
  return Result;
}

static Calls allBut(Calls All, ArrayRef<CallBase *> Some) {
  SmallPtrSet<CallBase *, 8> Set(from_range, Some);
  erase_if(All, [&](CallBase *Call) { return Set.contains(Call); });
  return All;
}

void Inquiry::probe(ArrayRef<CallBase *> Some) {
  Calls New;
  for (CallBase *Call : Some)
    if (Probes.try_emplace(shapeOf(Call)).second)
      New.push_back(Call);
  for (auto &[Call, Result] :
       sift(ArrayRef(New), [&](ArrayRef<CallBase *> Group) {
         return Bench.run({.Probed = Group});
       }))
    Probes[shapeOf(Call)] = Result;
}

/// A control: whether the subtarget of \p Like can compile anything at all.
Outcome Inquiry::emptyProbe(CallBase &Like) const {
  return Bench.run({.Probed = {&Like}, .Edit = [&](Experiment &E) {
                      E.Probed = {callInstead(
                          Like, *Intrinsic::getOrInsertDeclaration(
                                    Like.getModule(), Intrinsic::donothing))};
                    }});
}

/// Whether all compiles that is not in the function of \p Call: its subtarget,
/// and the variables and metadata of its module.
bool Inquiry::restCompiles(CallBase &Call) const {
  Function *F = Call.getFunction();
  return !emptyProbe(Call).failed() &&
         !Bench
              .run({.Functions = {F},
                    .Edit = [F](Experiment &) { F->deleteBody(); }})
              .failed();
}

void Inquiry::add(CallBase &Call, Finding Fault) {
  for (std::string *Text : {&Fault.Message, &Fault.Fix})
    *Text = join(to_vector(split(*Text, CallerMark)),
                 quote(Call.getFunction()->getName()));
  Fault.Inst = &Call;
  if (Said.emplace(Call.getFunction(), Fault.Message).second)
    Findings.push_back(std::move(Fault));
}

/// The search takes dozens of trials, and a probe makes them cheap. But only
/// the function shows what its own types and operands need.
Finding Inquiry::search(CallBase &Call, const Outcome &Symptom,
                        const std::optional<Experiment> &InPlace) {
  constexpr unsigned AsCheapAsProbe = 30, LargestSearched = 500;
  unsigned Size = Call.getFunction()->getInstructionCount();
  bool FailsAsProbe = !probeOf(&Call).isQuiet();
  if (!InPlace || (FailsAsProbe && Size > AsCheapAsProbe)) {
    Finding Fault =
        findRemedy(Bench, {Call, {.Probed = {&Call}}, Symptom, FailsAsProbe});
    if (!InPlace || Size > LargestSearched ||
        Fault.Kind == FindingKind::MissingFeature)
      return Fault;
  }
  return findRemedy(Bench, {Call, *InPlace, Symptom, FailsAsProbe});
}

void Inquiry::convict(CallBase &Call, const Outcome &Symptom,
                      const std::optional<Experiment> &InPlace) {
  const Outcome &Alone = probeOf(&Call);
  if (Alone.isQuiet() || Symptom.failed() != Alone.failed())
    return add(Call, search(Call, Symptom, InPlace));
  // Calls that differ only in their constants lack the same feature.
  std::pair Kin(Call.getCalledFunction(),
                Call.getFunction()->getAttributes().getFnAttrs());
  if (auto Lack = Lacks.find(Kin); Lack != Lacks.end() && Symptom.failed())
    return add(Call, Lack->second);
  auto [Known, IsNew] = Remedies.try_emplace(shapeOf(&Call));
  if (IsNew)
    Known->second = search(Call, Symptom, InPlace);
  if (Known->second.Kind == FindingKind::MissingFeature)
    Lacks[Kin] = Known->second;
  add(Call, Known->second);
}

/// Whether \p F may rely on a part of the host that this program lacks.
static bool mayNeedHost(const Function &F) {
  return F.hasGC() || F.hasPersonalityFn() ||
         any_of(instructions(F), [](const Instruction &I) {
           return isa<CallBase>(I) && cast<CallBase>(I).isInlineAsm();
         });
}

/// The function fails even without its doubtful calls.
void Inquiry::blameTypes(const Calls &Suspects, CallBase &First,
                         const Outcome &Whole) {
  bool InFunction = restCompiles(First);
  // Only for a file is the machine known to be set up just as in llc.
  bool IsFile = Options.At == Stage::File;
  if (InFunction && !Suspects.empty() &&
      (IsFile || !mayNeedHost(*First.getFunction()))) {
    // A lone suspect can be tried in place, so that the fix suits the function.
    if (Suspects.size() == 1)
      return convict(*Suspects.front(), Whole,
                     Experiment{.Functions = {First.getFunction()}});
    for (CallBase *Call : Suspects)
      convict(*Call, probeOf(Call));
    return;
  }
  bool Certain = IsFile && InFunction && Whole.Is == Outcome::Failed;
  add(First,
      {.Kind = Certain ? FindingKind::CannotCompile : FindingKind::NotChecked,
       .Level = Certain ? Severity::Error : Severity::Warning,
       .Message = formatv("{0} in {1} {2}: the back end fails on that function "
                          "even without the call ({3})",
                          spell(*First.getCalledFunction()), CallerMark,
                          Certain ? "cannot be compiled" : "was not checked",
                          Whole.Text),
       .Expected = "a function that the back end can compile",
       .Found = Whole.Text});
}

void Inquiry::blameFailure(Function &F, const Calls &Live,
                           const Outcome &Whole) {
  auto Without = [&](const Calls &Some) {
    return Experiment{.Functions = {&F}, .Without = Some};
  };
  auto Run = [&](const Calls &Removed) {
    Outcome Result = Removed.empty() ? Whole : Bench.run(Without(Removed));
    return Result.failed() ? Result : Outcome();
  };

  // Calls of one shape stand or fall together.
  MapVector<unsigned, Calls> ByShape;
  Calls Suspects;
  for (CallBase *Call : Live)
    // A function that merely takes long must not be taken for a hang.
    if (Whole.Is == Outcome::Exhausted ? probeOf(Call).Is == Outcome::Exhausted
                                       : probeOf(Call).failed()) {
      ByShape[shapeOf(Call)].push_back(Call);
      Suspects.push_back(Call);
    }
  std::vector<Calls> Groups;
  for (auto &[Shape, Group] : ByShape)
    Groups.push_back(Group);

  if (Run(Suspects).failed()) {
    if (Whole.Is == Outcome::Exhausted || Suspects.size() == Live.size() ||
        Run(Live).failed())
      return blameTypes(Suspects, *Live.front(), Whole);
    // Some call fails only where it stands.
    Calls Others = allBut(Live, Suspects);
    for (auto &[Call, Result] :
         sift(ArrayRef(Others), [&](ArrayRef<CallBase *> Kept) {
           return Run(allBut(Live, Kept));
         }))
      Groups.push_back({Call});
    Suspects = Live;
  }

  bool Named = false;
  for (const Calls &Group : Groups) {
    Calls Removed = allBut(Suspects, Group);
    if (Outcome Result = Run(Removed); Result.failed()) {
      convict(*Group.front(), Result, Without(Removed));
      Named = true;
    }
  }
  if (Named)
    return;
  // It takes several calls together. Name the one that completes the set.
  ArrayRef<CallBase *> All = Suspects;
  size_t Last = *partition_point(seq(All.size()), [&](size_t Index) {
    return !Run(All.drop_front(Index + 1)).failed();
  });
  convict(*All[Last], Whole, Without(All.drop_front(Last + 1)));
}

void Inquiry::blameObjections(const Calls &Live, const Outcome &Whole) {
  DenseSet<unsigned> Seen;
  for (CallBase *Call : Live) {
    const Outcome &Alone = probeOf(Call);
    if (Alone.failed() || Alone.isQuiet() || !Seen.insert(shapeOf(Call)).second)
      continue;
    StringRef Objection = StringRef(Alone.Text).split('\n').first;
    if ((Whole.failed() || StringRef(Whole.Text).contains(Objection)) &&
        emptyProbe(*Call).isQuiet())
      convict(*Call, Alone);
  }
}

std::vector<Finding> Inquiry::run(ArrayRef<CallBase *> Doubtful) {
  MapVector<Function *, Calls> ByFunction;
  for (CallBase *Call : Doubtful)
    ByFunction[Call->getFunction()].push_back(Call);

  // A large function is compiled only if a probe gives cause.
  auto Small = smallCallers(Doubtful, Options.SmallModule);
  Calls InLarge;
  copy_if(Doubtful, std::back_inserter(InLarge),
          [&](CallBase *Call) { return !Small.contains(Call->getFunction()); });
  probe(InLarge);
  std::vector<Function *> Functions;
  for (auto &[F, Own] : ByFunction)
    if (Small.contains(F) ||
        any_of(Own, [&](CallBase *Call) { return !probeOf(Call).isQuiet(); }))
      Functions.push_back(F);
  // Otherwise each trial would have to delete the others anew.
  if (!Functions.empty())
    keepOnly(*Functions.front()->getParent(), Functions);

  for (auto &[F, Whole] :
       sift(ArrayRef(Functions), [&](ArrayRef<Function *> Group) {
         return Bench.run({.Functions = Group});
       })) {
    Calls Live = liveAmong(ByFunction[F], *F,
                           Bench.machine().OptLevel != CodeGenOptLevel::None &&
                               !F->hasOptNone());
    probe(Live);
    if (Whole.failed() && Live.empty())
      blameTypes({}, *ByFunction[F].front(), Whole);
    else if (Whole.failed())
      blameFailure(*F, Live, Whole);
    blameObjections(Live, Whole);
  }
  return std::move(Findings);
}

std::vector<Finding> check::blameCalls(const Lab &Bench,
                                       ArrayRef<CallBase *> Doubtful,
                                       const CheckOptions &Options) {
  return Inquiry(Bench, Options).run(Doubtful);
}
