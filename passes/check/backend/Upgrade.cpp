//===- Upgrade.cpp - Run LLVM's upgrader on hidden declarations -----------===//

#include "Upgrade.h"

#include "Sandbox.h"
#include "passes/check/Wording.h"
#include "passes/check/rules/Advice.h"
#include "passes/check/rules/Names.h"
#include "passes/check/rules/OperandRules.h"

#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/Module.h"

#include <set>

using namespace llvm;
using namespace strait;
using namespace strait::check;

static std::vector<Function *> hiddenIn(Module &M) {
  std::vector<Function *> Hidden;
  for (Function &F : M)
    if (!revealedName(F).empty())
      Hidden.push_back(&F);
  return Hidden;
}

/// Gives \p F its name back. Returns whether LLVM upgrades it, and to which
/// declaration, if that is not left to each call.
static std::optional<Function *> reveal(Function &F) {
  F.setName(revealedName(F).str());
  Intrinsic::ID ID = F.getIntrinsicID();
  Function *Current = nullptr;
  if (!UpgradeIntrinsicFunction(&F, Current))
    return std::nullopt;
  // A change of suffix alone is reported as what it is.
  if (Current && Current->getIntrinsicID() == ID &&
      Current->getFunctionType() == F.getFunctionType())
    return std::nullopt;
  return Current;
}

/// Upgrades \p Call, and returns the instructions that take its place.
static SmallVector<Instruction *> upgrade(CallBase &Call, Function *Current) {
  BasicBlock &Block = *Call.getParent();
  Instruction *Before = Call.getPrevNode(), *After = Call.getNextNode();
  UpgradeIntrinsicCall(&Call, Current);
  return to_vector(make_pointer_range(
      make_range(Before ? std::next(Before->getIterator()) : Block.begin(),
                 After ? After->getIterator() : Block.end())));
}

static bool isSound(const Instruction &I) {
  if (invalidOperand(I))
    return false;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return true;
  // An upgrade that reads past the last argument gets the callee.
  const Function *Callee = Call->getCalledFunction();
  return Callee && nameWithTypeOf(idOf(*Callee), *Callee) &&
         none_of(Call->args(), [](const Use &U) { return isa<Function>(U); });
}

/// Returns the letter of an Upgrade::Kind, then the form. It may crash.
static std::string tryUpgrade(Function &F) {
  std::optional<Function *> Current = reveal(F);
  if (!Current)
    return "";

  // For some forms the upgrader declares one thing, and calls another.
  std::string Form = *Current && idOf(**Current)
                         ? nearestDeclaration(idOf(**Current), **Current)
                         : "";
  bool Sound = true;
  SetVector<std::string, SmallVector<std::string>, std::set<std::string>> Parts;
  for (User *Call : to_vector(F.users())) {
    // A probe stores its result, or the fields of it.
    Type *Ty = Call->getType();
    User *Reader = Call->user_empty() ? nullptr : Call->user_back();
    for (Instruction *I : upgrade(*cast<CallBase>(Call), *Current)) {
      Sound &= isSound(*I);
      auto *New = dyn_cast<CallBase>(I);
      if (New && New->getCalledFunction())
        Parts.insert(spell(*New->getCalledFunction()));
      else if (!isa<BitCastInst>(I))
        Parts.insert(quote(I->getOpcodeName()));
    }
    Sound &= !Reader || Reader->getOperand(0)->getType() == Ty;
  }

  if (Form.empty())
    Form = Parts.empty() ? "plain IR, with no such call"
                         : listOf(Parts.getArrayRef(), "and");
  // What came of wrong types is no form to recommend.
  return Sound ? char(Upgrade::Works) + Form : std::string(1, Upgrade::Broken);
}

std::vector<Upgrade> check::tryUpgrades(Module &M) {
  std::vector<Function *> Hidden = hiddenIn(M);
  DenseMap<Function *, Upgrade> Results;
  for (auto &[F, Result] :
       sift(ArrayRef(Hidden), [&](ArrayRef<Function *> Group) {
         return runSandboxed(M.getInstructionCount(), [&] {
           for (Function *F : Group)
             if (std::string Answer = tryUpgrade(*F); !Answer.empty())
               return Answer;
           return std::string();
         });
       }))
    Results[F] = Result.failed()
                     ? Upgrade{Upgrade::Broken}
                     : Upgrade{static_cast<Upgrade::Kind>(Result.Text.front()),
                               Result.Text.substr(1)};

  std::vector<Upgrade> InOrder;
  InOrder.reserve(Hidden.size());
  for (Function *F : Hidden)
    InOrder.push_back(Results.lookup(F));
  return InOrder;
}

void check::applyUpgrades(Module &M, unsigned Kept) {
  for (Function *F : hiddenIn(M)) {
    Function *Current = reveal(*F).value_or(nullptr);
    for (User *U : to_vector(F->users())) {
      auto &Call = *cast<CallBase>(U);
      MDNode *Node = Call.getMetadata(Kept);
      for (Instruction *I : upgrade(Call, Current))
        I->setMetadata(Kept, Node);
    }
    if (F->use_empty())
      F->eraseFromParent();
  }
}
