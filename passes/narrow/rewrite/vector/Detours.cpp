//===- Detours.cpp - Vector loops in functions of their own ---------------===//

#include "Detours.h"

#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"

namespace strait::narrow {

/// A detour is open while llvm.is.constant says no of this symbol, as it does
/// of any address in the end. Until then LLVM must allow for either answer, so
/// the old loop stays right for every run, whatever passes come in between.
constexpr StringLiteral Gate = "strait.detour";

bool Detours::canHave(const Function &F) {
  return !F.hasPersonalityFn() ||
         !isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn()));
}

Value *Detours::isOpen(IRBuilderBase &B) {
  // A back end could not narrow the loop once it has a sanitizer's calls.
  const Function &F = *B.GetInsertBlock()->getParent();
  for (Attribute::AttrKind Sanitizer :
       {Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
        Attribute::SanitizeMemory, Attribute::SanitizeThread})
    if (F.hasFnAttribute(Sanitizer))
      return B.getTrue();
  GlobalVariable *Symbol =
      B.GetInsertBlock()->getModule()->getOrInsertGlobal(Gate, B.getInt8Ty());
  Symbol->setLinkage(GlobalValue::ExternalWeakLinkage);
  return B.CreateNot(
      B.CreateIntrinsic(Intrinsic::is_constant, {Symbol->getType()}, {Symbol}));
}

bool Detours::close(Module &M) {
  GlobalVariable *Symbol = M.getNamedGlobal(Gate);
  if (!Symbol)
    return false;
  Symbol->replaceAllUsesWith(Constant::getNullValue(Symbol->getType()));
  Symbol->eraseFromParent();
  return true;
}

void Detours::outline(Function &F) {
  if (Regions.empty())
    return;
  CodeExtractorAnalysisCache Cache(F);
  for (ArrayRef<BasicBlock *> Blocks : Regions) {
    CodeExtractor Extractor(Blocks);
    // Blocks that it declines are just as right where they are.
    Function *Detour = Extractor.extractCodeRegion(Cache);
    if (!Detour)
      continue;
    Detour->setName(F.getName() + ".narrow");
    Detour->removeFnAttr(Attribute::AlwaysInline);
    Detour->addFnAttr(Attribute::NoInline);
  }
}

} // namespace strait::narrow
