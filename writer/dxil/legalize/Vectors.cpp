//===- Vectors.cpp - Scalars for vectors ----------------------------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Types.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace strait::dxil {

/// LLVM's scalariser leaves the casts that regroup bits into other lanes.
static void expandBitCast(BitCastInst &Cast) {
  IRBuilder<> Builder(&Cast);
  Type *From = Cast.getSrcTy(), *To = Cast.getDestTy();
  unsigned FromBits = From->getScalarSizeInBits(),
           ToBits = To->getScalarSizeInBits();
  Value *Result = PoisonValue::get(To);
  for (unsigned Lane : seq(lanesOf(To))) {
    Value *Bits = nullptr;
    unsigned Start = Lane * ToBits;
    for (unsigned Source = Start / FromBits; Source * FromBits < Start + ToBits;
         ++Source) {
      Value *Part = Cast.getOperand(0);
      if (From->isVectorTy())
        Part = Builder.CreateExtractElement(Part, Builder.getInt32(Source));
      Part = Builder.CreateBitCast(Part, Builder.getIntNTy(FromBits));
      if (Source * FromBits < Start)
        Part = Builder.CreateLShr(Part, Start - Source * FromBits);
      Part = Builder.CreateZExtOrTrunc(Part, Builder.getIntNTy(ToBits));
      if (Source * FromBits > Start)
        Part = Builder.CreateShl(Part, Source * FromBits - Start);
      Bits = Bits ? Builder.CreateOr(Bits, Part) : Part;
    }
    Bits = Builder.CreateBitCast(Bits, To->getScalarType());
    Result =
        To->isVectorTy()
            ? Builder.CreateInsertElement(Result, Bits, Builder.getInt32(Lane))
            : Bits;
  }
  Cast.replaceAllUsesWith(Result);
  Cast.eraseFromParent();
}

static bool mayStayVector(const Instruction &I, const Shader &S) {
  if (isa<CallInst, ReturnInst, LoadInst, StoreInst, ExtractValueInst>(I))
    return true;
  if (S.Minor >= 9)
    return !involves(I, [&](Type *Ty) {
      return Ty->isVectorTy() && !Ty->isIntOrIntVectorTy(16) &&
             isIllegalInteger(Ty->getScalarType(), S);
    });
  return S.isLibrary() && isa<InsertElementInst, ExtractElementInst>(I);
}

void scalarizeVectors(Function &F, const Shader &S) {
  bool Found = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!involves(I, [](Type *Ty) { return isa<FixedVectorType>(Ty); }))
      continue;
    auto *Cast = dyn_cast<BitCastInst>(&I);
    Found |= !mayStayVector(I, S);
    if (Cast && (Cast->getSrcTy()->isVectorTy() != I.getType()->isVectorTy() ||
                 lanesOf(Cast->getSrcTy()) != lanesOf(I.getType())))
      expandBitCast(*Cast);
  }
  if (!Found)
    return;
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return TargetIRAnalysis(); });
  ScalarizerPass().run(F, Analyses);
  SmallVector<WeakTrackingVH> MaybeDead;
  for (Instruction &I : instructions(F))
    if (isa<InsertElementInst, ExtractElementInst, ShuffleVectorInst>(I))
      MaybeDead.push_back(&I);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeDead);
}

} // namespace strait::dxil
