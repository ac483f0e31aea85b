//===- Backend.cpp - Ask the back end about the doubtful calls ------------===//
//
// Most modules have no doubtful call, and start no child. For most of the rest,
// the child gets the small functions and one probe of each other distinct call,
// and all pass. Only otherwise, or when it is small, does it get the module.
//
//===----------------------------------------------------------------------===//

#include "SoundModule.h"
#include "Steps.h"
#include "passes/check/probe/Child.h"
#include "passes/check/probe/Probe.h"
#include "passes/check/rules/Doubt.h"

#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

static Expected<bool> probesPass(const Module &M, ArrayRef<CallBase *> Calls,
                                 const CheckOptions &Options) {
  CallShapes Shapes;
  ProbeModule Probes(M);
  auto Whole = smallCallers(Calls, Options.SmallModule);
  for (const CallBase *Call : Calls) {
    // Such a call is compiled for the features of each caller.
    if (Options.At < Stage::Optimized &&
        Call->getFunction()->hasFnAttribute(Attribute::AlwaysInline))
      return false;
    if (!Whole.contains(Call->getFunction()) && Shapes.insert(*Call).second)
      Probes.add(*Call);
  }
  for (const Function *F : Whole)
    Probes.add(*F);
  Expected<Reply> Answer = askChild({Job::Screen, Options}, Probes.module());
  if (!Answer)
    return Answer.takeError();
  return Answer->Clean;
}

static Expected<std::vector<Finding>> diagnose(const Report &R) {
  SoundModule Sound(R);
  const Module &M = Sound.get();
  std::vector<Finding> Findings;
  std::vector<CallBase *> Calls = doubtfulCalls(M, R.Options);
  if (Calls.empty())
    return Findings;
  // Not every fault can be taken out.
  if (hasErrors(R.Findings) && verifyModule(M))
    return createStringError("the module is not valid");
  if (M.getTargetTriple().empty())
    return createStringError("the module has no target triple");

  if (M.getInstructionCount() > R.Options.SmallModule ||
      any_of(M.globals(), isBulky)) {
    Expected<bool> Pass = probesPass(M, Calls, R.Options);
    if (!Pass)
      return Pass.takeError();
    if (*Pass)
      return Findings;
  }

  Expected<Reply> Answer = askChild({Job::Diagnose, R.Options}, M);
  if (!Answer)
    return Answer.takeError();
  std::vector<CallBase *> Sites = sitesOf(M);
  for (auto &[Site, Fault] : Answer->Findings) {
    if (Site < Sites.size())
      Fault.Inst = Sound.original<Instruction>(Sites[Site]);
    Findings.push_back(std::move(Fault));
  }
  return Findings;
}

/// An earlier check may have named the cause of a failure. Then that finding
/// stands, and the back end only decides whether it is an error: a call that is
/// never compiled does no harm.
static void merge(Report &R, std::vector<Finding> Faults) {
  bool Complete = none_of(Faults,
                          [](const Finding &F) {
                            return F.Kind == FindingKind::NotChecked;
                          }) &&
                  R.Bodies.empty();
  DenseMap<const Value *, Finding *> Causes;
  for (Finding &F : R.Findings) {
    if (F.Kind == FindingKind::ImmediateRange)
      Causes[F.Inst] = &F;
    if (F.Kind == FindingKind::ForeignIntrinsic) {
      Causes[F.Global] = &F;
      if (Complete)
        F.Level = Severity::Warning;
    }
  }

  erase_if(Faults, [&](const Finding &F) {
    if (!F.Inst || F.Kind == FindingKind::NotChecked)
      return false;
    Finding *Cause = Causes.lookup(cast<CallBase>(F.Inst)->getCalledOperand());
    if (!Cause && (F.Kind == FindingKind::ImmediateRange ||
                   F.Kind == FindingKind::CannotCompile))
      Cause = Causes.lookup(F.Inst);
    if (Cause && F.Level > Cause->Level) {
      Cause->Level = F.Level;
      Cause->Inst = F.Inst;
    }
    return Cause != nullptr;
  });
  append_range(R.Findings, Faults);
}

void check::askBackend(Report &R) {
  Expected<std::vector<Finding>> Faults = diagnose(R);
  if (Faults)
    merge(R, std::move(*Faults));
  else
    R.notChecked("whether the calls of intrinsics compile", Faults.takeError());
}
