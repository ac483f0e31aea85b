//===- SoundModule.cpp - A module less the faults found so far ------------===//

#include "SoundModule.h"

#include "passes/check/Wording.h"
#include "passes/check/probe/Probe.h"
#include "passes/check/probe/Protocol.h"
#include "passes/check/rules/Names.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

/// Turns each use of \p F that is not a call into a null pointer.
static void forgetAddress(Function &F) {
  F.removeDeadConstantUsers();
  F.replaceUsesWithIf(Constant::getNullValue(F.getType()), [](Use &U) {
    auto *Call = dyn_cast<CallBase>(U.getUser());
    return !Call || !Call->isCallee(&U);
  });
}

static void repair(Function &F, Repair How) {
  if (How == Repair::Rename) {
    std::string Name = *nameWithTypeOf(idOf(F), F);
    Function *Proper = F.getParent()->getFunction(Name);
    if (Proper && Proper->getFunctionType() == F.getFunctionType()) {
      F.replaceAllUsesWith(Proper);
      return F.eraseFromParent();
    }
    // Whoever has the name has it wrongly, and is repaired in its turn.
    if (Proper)
      Proper->setName(Name + NameEnd);
    return F.setName(Name);
  }
  if (How == Repair::Upgrade) {
    F.setAttributes({});
    return F.setName(hiddenName(F));
  }
  forgetAddress(F);
  while (!F.use_empty())
    takeOut(*cast<Instruction>(F.user_back()));
  F.eraseFromParent();
}

SoundModule::SoundModule(const Report &R) : Original(R.M) {
  if (R.Declarations.empty() && R.Instructions.empty() && R.Escaped.empty() &&
      R.Bodies.empty() && !R.BrokenDebugInfo)
    return;

  ValueToValueMapTy Map;
  Copy = CloneModule(Original, Map, [&](const GlobalValue *Global) {
    const auto *F = dyn_cast<Function>(Global);
    return !F || (!F->isIntrinsic() && !R.Bodies.contains(F));
  });
  // The map follows replacements, but a replacement is not a copy.
  std::vector<std::pair<WeakVH, const Value *>> Copies;
  for (auto [From, To] : Map)
    if (isa<Instruction, GlobalValue>(From))
      Copies.emplace_back(static_cast<Value *>(To), From);

  for (const Function *F : R.Bodies) {
    auto &Hollow = *cast<Function>(Map[F]);
    if (!F->isIntrinsic())
      Hollow.setAttributes({});
    // An alias of a declaration would be a new fault.
    if (!F->isDeclaration() && !F->isIntrinsic())
      IRBuilder<>(BasicBlock::Create(F->getContext(), "", &Hollow))
          .CreateUnreachable();
  }
  for (const Instruction *I : R.Instructions)
    if (auto *Faulty = dyn_cast_if_present<Instruction>(Map.lookup(I))) {
      // The copy has worked its type out anew, from the faulty operands.
      Faulty->mutateType(I->getType());
      takeOut(*Faulty);
    }
  for (const Function *F : R.Escaped)
    forgetAddress(*cast<Function>(Map[F]));
  // Renaming comes last, when the names that it needs are free.
  for (Repair Now : {Repair::Ignore, Repair::Upgrade, Repair::Rename})
    for (auto [F, How] : R.Declarations)
      if (How == Now)
        repair(*cast<Function>(Map[F]), How);
  if (R.BrokenDebugInfo)
    StripDebugInfo(*Copy);

  for (const auto &[To, From] : Copies)
    if (To)
      Originals[To] = From;
}
