//===- Objects.cpp - Give variables types that DXIL has -------------------===//

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Types.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace strait::dxil {

static bool isLegalScalar(Type *Ty, const Shader &S) {
  return !Ty->isIntegerTy() || S.isLegalWidth(Ty->getIntegerBitWidth());
}

bool isLegalObject(Type *Ty, const Shader &S) {
  if (Ty->isArrayTy() && Ty->getArrayElementType()->isArrayTy())
    return false;
  if (!S.hasVectors() && containsVector(Ty))
    return false;
  Ty = withoutArrays(Ty);
  // A struct's narrow fields do no harm until they are used.
  return Ty->isStructTy() || isLegalScalar(Ty->getScalarType(), S);
}

static ArrayType *flatType(Type *Ty, uint64_t Count, const Shader &S,
                           const DataLayout &DL) {
  auto Leaves = leavesOf(Ty);
  Type *Element = Type::getInt32Ty(Ty->getContext());
  if (Leaves.size() == 1 && isLegalScalar(Leaves.front(), S) &&
      (!containsVector(Ty) || DL.getTypeAllocSizeInBits(Leaves.front()) ==
                                  Leaves.front()->getScalarSizeInBits()))
    Element = Leaves.front();
  return ArrayType::get(Element, divideCeil(Count * DL.getTypeAllocSize(Ty),
                                            DL.getTypeAllocSize(Element)));
}

/// A callee expects the type that it was declared with.
static bool reachesCall(const Value &Pointer) {
  return any_of(Pointer.users(), [](const User *U) {
    return isa<CallInst>(U) ? !isa<IntrinsicInst>(U)
                            : isa<GEPOperator>(U) && reachesCall(*U);
  });
}

static void flattenGlobal(GlobalVariable &Global, const Shader &S) {
  const DataLayout &DL = Global.getDataLayout();
  ArrayType *Flat = flatType(Global.getValueType(), 1, S, DL);
  Constant *Old = Global.hasInitializer() ? Global.getInitializer() : nullptr;
  Constant *New = Old && Old->isNullValue() ? Constant::getNullValue(Flat)
                                            : UndefValue::get(Flat);
  if (Old && !isa<UndefValue, ConstantAggregateZero>(Old)) {
    Type *Element = Flat->getElementType();
    SmallVector<Constant *> Elements;
    for (uint64_t Index : seq(Flat->getNumElements())) {
      Elements.push_back(ConstantFoldLoadFromConst(
          Old, Element, APInt(64, Index * DL.getTypeAllocSize(Element)), DL));
      if (!Elements.back())
        return;
    }
    New = ConstantArray::get(Flat, Elements);
  }
  Global.replaceInitializer(New);
  if (!Old)
    Global.setInitializer(nullptr);
  Global.setAlignment(
      std::max(Global.getAlign().valueOrOne(), DL.getABITypeAlign(Flat)));
}

void flattenObjects(Module &M, const Shader &S) {
  const DataLayout &DL = M.getDataLayout();
  for (GlobalVariable &Global : M.globals())
    if ((Global.hasLocalLinkage() ||
         Global.getAddressSpace() == GroupSharedSpace) &&
        !isLegalObject(Global.getValueType(), S) && !reachesCall(Global))
      flattenGlobal(Global, S);
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Local = dyn_cast<AllocaInst>(&I);
      auto *Count =
          Local ? dyn_cast<ConstantInt>(Local->getArraySize()) : nullptr;
      if (!Count)
        continue;
      Local->setOperand(0, ConstantInt::get(Type::getInt32Ty(M.getContext()),
                                            Count->getZExtValue()));
      if ((Count->isOne() && isLegalObject(Local->getAllocatedType(), S)) ||
          reachesCall(*Local))
        continue;
      Type *Flat =
          flatType(Local->getAllocatedType(), Count->getZExtValue(), S, DL);
      Local->setAllocatedType(Flat);
      Local->setOperand(0,
                        ConstantInt::get(Type::getInt32Ty(M.getContext()), 1));
      Local->setAlignment(
          std::max(Local->getAlign(), DL.getABITypeAlign(Flat)));
    }
}

} // namespace strait::dxil
