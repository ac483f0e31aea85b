//===- Check.cpp - Run the checks in order --------------------------------===//
//
// The checks go from the cheap and certain to the dear:
//
//   1. Each declaration's signature and name.          Declarations.cpp
//   2. Each use of an intrinsic.                       Calls.cpp
//   3. The operands of other instructions.             Operands.cpp
//   4. Whatever else the verifier finds.               Verifier.cpp
//   5. Whether the back end can compile what is left.  Backend.cpp
//
// The last two would repeat a fault found earlier, or crash on it, so they see
// a copy of the module with those faults taken out. A clean module is never
// copied. Whatever may crash LLVM runs in another program: see backend/.
//
//===----------------------------------------------------------------------===//

#include "Checks.h"
#include "SoundModule.h"
#include "Wording.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

Machine Machine::of(const TargetMachine &TM) {
  return {TM.getTargetCPU().str(),
          TM.getTargetFeatureString().str(),
          TM.Options.MCOptions.ABIName,
          TM.getOptLevel(),
          TM.Options.FloatABIType,
          TM.getRelocationModel(),
          TM.getCodeModel()};
}

Error CheckOptions::parse(StringRef Parameters) {
  for (StringRef Word : split(Parameters, ';')) {
    if (Word == "werror") {
      WarningsAreErrors = true;
    } else if (Word == "no-operands") {
      Operands = false;
    } else if (Word == "no-backend") {
      Backend = false;
    } else if (Word.consume_front("backend=")) {
      BackendProgram = Word;
    } else if (Word.consume_front("disable=")) {
      if (Error E = parseFindingKind(Word).moveInto(Disabled.emplace_back()))
        return E;
    } else if (!Word.empty()) {
      return createStringError(
          "strait-check has no parameter " + quote(Word) +
          "; it has werror, disable=NAME, no-operands, no-backend and "
          "backend=PATH");
    }
  }
  return Error::success();
}

void Report::notChecked(StringRef What, Error Why) {
  std::string Reason = toString(std::move(Why));
  if (none_of(Findings, [&](const Finding &F) { return F.Found == Reason; }))
    add({.Kind = FindingKind::NotChecked,
         .Level = Severity::Warning,
         .Message = ("it was not checked " + What + ": " + Reason).str(),
         .Expected = "an answer from the back end",
         .Found = Reason});
}

/// Gives each finding about a declaration its first use, and sorts them all by
/// place. The order of use lists, which the checks follow, is an accident.
static void putInOrder(std::vector<Finding> &Findings, const Module &M) {
  DenseMap<const Value *, size_t> Rank;
  DenseMap<const Value *, const Instruction *> FirstUse;
  for (const Finding &F : Findings) {
    if (F.Inst)
      Rank[F.Inst] = 0;
    else if (F.Global && F.Global->isDeclaration())
      FirstUse[F.Global] = nullptr;
  }

  size_t Next = 0;
  for (const GlobalValue &Global : M.global_values()) {
    Rank[&Global] = Next++;
    const auto *F = dyn_cast<Function>(&Global);
    if (!F)
      continue;
    for (const Instruction &I : instructions(*F)) {
      for (const Value *Operand : I.operand_values())
        if (auto It = FirstUse.find(Operand);
            It != FirstUse.end() && !It->second) {
          It->second = &I;
          Rank[&I] = 0;
        }
      if (auto It = Rank.find(&I); It != Rank.end())
        It->second = Next++;
    }
  }

  for (Finding &F : Findings)
    if (!F.Inst)
      F.Inst = FirstUse.lookup(F.Global);
  auto RankOf = [&](const Finding &F) {
    return Rank.lookup_or(F.Inst ? cast<Value>(F.Inst) : F.Global, Next);
  };
  auto KeyOf = [&](const Finding &F) {
    return std::tuple(RankOf(F), F.Kind, F.Argument, StringRef(F.Message));
  };
  sort(Findings,
       [&](const Finding &A, const Finding &B) { return KeyOf(A) < KeyOf(B); });
  // As when several constants hold the address of one intrinsic.
  Findings.erase(
      unique(Findings, [&](const Finding &A,
                           const Finding &B) { return KeyOf(A) == KeyOf(B); }),
      Findings.end());
}

std::vector<Finding> strait::checkModule(const Module &M,
                                         const CheckOptions &Options) {
  if (std::optional<Finding> Fault = malformedFlag(M))
    return {*Fault};
  Report R{M, Options};
  if (Options.Intrinsics) {
    checkDeclarations(R);
    checkCalls(R);
  }
  if (Options.Operands) {
    checkOperands(R);
    runVerifier(R, SoundModule(R));
  }
  if (Options.Backend)
    askBackend(R, SoundModule(R));

  erase_if(R.Findings, [&](const Finding &F) {
    return is_contained(Options.Disabled, F.Kind);
  });
  if (Options.WarningsAreErrors)
    for (Finding &F : R.Findings)
      F.Level = Severity::Error;
  if (!R.Findings.empty())
    putInOrder(R.Findings, M);
  return std::move(R.Findings);
}
