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

/// The starts of the string attributes that a detour may inherit. Others may
/// describe how a function is entered or left, as "interrupt" does.
constexpr StringLiteral Inheritable[] = {"approx-func-",
                                         "branch-",
                                         "denormal-fp-",
                                         "frame-pointer",
                                         "guarded-control-stack",
                                         "less-precise-",
                                         "min-legal-vector-width",
                                         "no-",
                                         "prefer-vector-width",
                                         "probe-stack",
                                         "ptrauth-",
                                         "reciprocal-",
                                         "sample-profile-",
                                         "sign-return-address",
                                         "stack",
                                         "target-",
                                         "tune-cpu",
                                         "unsafe-fp-",
                                         "use-sample-profile",
                                         "zero-call-used-regs"};

static bool isInheritable(Attribute A) {
  return !A.isStringAttribute() || any_of(Inheritable, [&](StringRef Start) {
    return A.getKindAsString().starts_with(Start);
  });
}

bool Detours::canHave(const Function &F) {
  // In a funclet, a call would need an operand bundle.
  bool HasFunclets =
      F.hasPersonalityFn() &&
      isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn()));
  return !HasFunclets && !F.hasSection() && !F.hasPartition() && !F.hasGC() &&
         all_of(F.getAttributes().getFnAttrs(), isInheritable);
}

Error Detours::check(const CountedLoop &Counted) {
  if (Counted.MostIterations < LeastIterations)
    return obstacle(nullptr,
                    "it has too few iterations to narrow before the link");
  // Inlining may yet keep such a value in a register, if no call sees it.
  for (const Access &A : Counted.Mem.Accesses)
    if (Counted.Mem.strideOf(A) == 0)
      return obstacle(A.I,
                      "this access to a fixed address is left to the link");
  return Error::success();
}

Value *Detours::isOpen(IRBuilderBase &B) {
  // A back end could not narrow the loop once it has a sanitizer's calls.
  Function &F = *B.GetInsertBlock()->getParent();
  for (Attribute::AttrKind Sanitizer :
       {Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
        Attribute::SanitizeMemory, Attribute::SanitizeThread})
    if (F.hasFnAttribute(Sanitizer))
      return B.getTrue();
  GlobalVariable *Symbol =
      F.getParent()->getOrInsertGlobal(Gate, B.getInt8Ty());
  Symbol->setLinkage(GlobalValue::ExternalWeakLinkage);
  // The call is convergent, and would keep an outer loop from being unswitched.
  IRBuilder<> AtEntry(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
  return AtEntry.CreateNot(AtEntry.CreateIntrinsic(
      Intrinsic::is_constant, {Symbol->getType()}, {Symbol}));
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
    CodeExtractor Extractor(Blocks, /*DT=*/nullptr, /*AggregateArgs=*/false,
                            /*BFI=*/nullptr, /*BPI=*/nullptr, /*AC=*/nullptr,
                            /*AllowVarArgs=*/false, /*AllowAlloca=*/false,
                            /*AllocationBlock=*/nullptr, /*Suffix=*/"narrow");
    // Blocks that it declines are just as right where they are.
    Function *Detour = Extractor.extractCodeRegion(Cache);
    if (!Detour)
      continue;
    Detour->removeFnAttr(Attribute::AlwaysInline);
    Detour->addFnAttr(Attribute::NoInline);
  }
}

} // namespace strait::narrow
