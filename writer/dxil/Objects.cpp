//===- Objects.cpp - The types of variables and of pointers to them -------===//

#include "Pointers.h"

#include "strait/Writer.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace strait::dxil {

/// Position 0 is the result, and the parameters follow.
Type *Pointees::stated(const Function *F, unsigned Position) const {
  Type *Signature = Stated.lookup(F);
  if (!Signature || Position >= Signature->getNumContainedTypes())
    return nullptr;
  auto *Pointer =
      dyn_cast<TypedPointerType>(Signature->getContainedType(Position));
  return Pointer ? Pointer->getElementType() : nullptr;
}

Type *Pointees::guess(const Function &F, unsigned Position) const {
  if (F.isDeclaration()) {
    for (const User *U : F.users())
      if (OpCall Call(U); Call && Call.Info->Overloads == "s")
        return namedOverload(F, *Call.Info);
      else if (const auto *Site = dyn_cast<CallInst>(U);
               Site && Position && Position <= Site->arg_size()) {
        Type *Given = of(Site->getArgOperand(Position - 1));
        // A matrix is loaded from an array's first element.
        return Call && Given && Given->isArrayTy()
                   ? Given->getArrayElementType()
                   : Given;
      }
    return nullptr;
  }
  // A load or a store may reach only the first field, so an aggregate wins.
  Type *Found = nullptr;
  if (Position)
    for (const Use &U : F.getArg(Position - 1)->uses())
      if (Type *Wanted = wantedBy(U);
          Wanted && (!Found || Wanted->isAggregateType()))
        Found = Wanted;
  return Found && !Found->isIntegerTy(8) ? Found : nullptr;
}

Pointees::Pointees(Module &M) : Stated(statedTypes(M)) {
  for (bool Declarations : {true, false})
    for (Function &F : M) {
      ArrayRef<Type *> Plain = F.getFunctionType()->subtypes();
      if (F.isDeclaration() != Declarations || F.isIntrinsic() ||
          Stated.contains(&F) || none_of(Plain, IsaPred<PointerType>))
        continue;
      SmallVector<Type *> Typed(Plain);
      for (auto [Position, Ty] : enumerate(Typed))
        if (Type *Pointee = Ty->isPointerTy() ? guess(F, Position) : nullptr)
          Ty = TypedPointerType::get(Pointee, Ty->getPointerAddressSpace());
      Type *Signature = FunctionType::get(
          Typed.front(), ArrayRef(Typed).drop_front(), F.isVarArg());
      stateType(F, Signature);
      Stated[&F] = Signature;
    }
}

Type *Pointees::of(const Value *Pointer) const {
  if (const auto *GEP = dyn_cast<GEPOperator>(Pointer))
    return GEP->getResultElementType();
  if (const auto *Local = dyn_cast<AllocaInst>(Pointer))
    return Local->getAllocatedType();
  if (const auto *Global = dyn_cast<GlobalVariable>(Pointer))
    return Global->getValueType();
  if (const auto *Parameter = dyn_cast<Argument>(Pointer))
    return stated(Parameter->getParent(), Parameter->getArgNo() + 1);
  if (const auto *Call = dyn_cast<CallInst>(Pointer))
    return stated(Call->getCalledFunction(), 0);
  if (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Pointer))
    return of(Cast->getPointerOperand());
  if (isa<PHINode, SelectInst>(Pointer))
    for (const Value *Choice : cast<User>(Pointer)->operands())
      if (Type *Pointee =
              isa<PHINode, SelectInst>(Choice) ? nullptr : of(Choice))
        return Pointee;
  return nullptr;
}

Type *Pointees::wantedBy(const Use &Pointer) const {
  const User *U = Pointer.getUser();
  if (const auto *Call = dyn_cast<CallInst>(U))
    return Call->isArgOperand(&Pointer)
               ? stated(Call->getCalledFunction(), Pointer.getOperandNo() + 1)
               : nullptr;
  if (isa<PHINode, SelectInst>(U))
    return of(U);
  if (const auto *Store = dyn_cast<StoreInst>(U))
    return Pointer.getOperandNo() ? Store->getValueOperand()->getType()
                                  : nullptr;
  if (Pointer.getOperandNo())
    return nullptr;
  if (const auto *GEP = dyn_cast<GEPOperator>(U))
    return GEP->getSourceElementType();
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(U))
    return U->getOperand(1)->getType();
  return isa<LoadInst>(U) ? U->getType() : nullptr;
}

bool Pointees::agrees(const Use &Pointer) const {
  Type *Wanted = wantedBy(Pointer), *Actual = of(Pointer);
  // LLVM folds a constant GEP of zeros away, and the writer puts it back.
  if (isa<Constant>(Pointer) && isa<LoadInst, StoreInst>(Pointer.getUser()))
    while (Actual && Actual != Wanted && Actual->isAggregateType() &&
           Actual->getNumContainedTypes())
      Actual = Actual->getContainedType(0);
  return !Wanted || !Actual || Wanted == Actual;
}

SmallSetVector<Type *, 4> leavesOf(Type *Ty) {
  SmallSetVector<Type *, 4> All;
  All.insert(Ty);
  for (size_t Next = 0; Next < All.size(); ++Next)
    All.insert_range(All[Next]->subtypes());
  All.remove_if(
      [](Type *Part) { return Part->isAggregateType() || Part->isVectorTy(); });
  return All;
}

bool containsVector(Type *Ty) {
  return Ty->isVectorTy() || any_of(Ty->subtypes(), containsVector);
}

Align scalarAlignment(Type *Ty, const DataLayout &DL) {
  Align Widest;
  for (Type *Leaf : leavesOf(Ty))
    Widest = std::max(Widest, DL.getABITypeAlign(Leaf));
  return Widest;
}

static bool isLegalScalar(Type *Ty, const Shader &S) {
  return !Ty->isIntegerTy() || S.isLegalWidth(Ty->getIntegerBitWidth());
}

bool isLegalObject(Type *Ty, const Shader &S) {
  if (Ty->isArrayTy() && Ty->getArrayElementType()->isArrayTy())
    return false;
  if (!S.hasVectors() && containsVector(Ty))
    return false;
  while (Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  // A struct's narrow fields do no harm until they are used.
  return Ty->isStructTy() || isLegalScalar(Ty->getScalarType(), S);
}

static bool containsBitVector(const Type *Ty) {
  return Ty && (Ty->isVectorTy() ? Ty->isIntOrIntVectorTy(1)
                                 : any_of(Ty->subtypes(), containsBitVector));
}

bool usesBitVectors(const Function &F, const Pointees &Types) {
  for (const Instruction &I : instructions(F))
    for (const Use &Operand : I.operands())
      if (Operand->getType()->isPointerTy() &&
          (containsBitVector(Types.of(Operand)) ||
           containsBitVector(Types.wantedBy(Operand))))
        return true;
  return false;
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

/// The type and stride of the pieces that a memory intrinsic is cut into.
static std::pair<Type *, uint64_t> pieceOf(const MemIntrinsic &Call,
                                           const Pointees &Types) {
  const DataLayout &DL = Call.getDataLayout();
  unsigned Zeros =
      computeKnownBits(Call.getLength(), DL).countMinTrailingZeros();
  uint64_t Bytes = 1 << std::min(Zeros, 3U);
  SmallSetVector<Type *, 4> Leaves;
  for (const Value *Pointer : Call.args())
    if (Type *Object = Pointer->getType()->isPointerTy()
                           ? Types.of(getUnderlyingObject(Pointer, 0))
                           : nullptr)
      Leaves.insert_range(leavesOf(Object));
  for (Type *Leaf : Leaves)
    Bytes = std::min<uint64_t>(Bytes, DL.getTypeAllocSize(Leaf));
  if (Leaves.size() == 1 && DL.getTypeAllocSize(Leaves.front()) == Bytes &&
      !Leaves.front()->isPointerTy())
    return {Leaves.front(), Bytes};
  Bytes = std::min<uint64_t>(Bytes, 4);
  return {Type::getIntNTy(Call.getContext(), 8 * Bytes), Bytes};
}

void expandMemoryIntrinsic(MemIntrinsic &Call, const Pointees &Types) {
  constexpr uint64_t MostUnrolled = 16;
  IRBuilder<> Builder(&Call);
  auto [Piece, Stride] = pieceOf(Call, Types);
  Value *Count = Builder.CreateExactUDiv(
      Builder.CreateZExtOrTrunc(Call.getLength(), Builder.getInt32Ty()),
      Builder.getInt32(Stride));
  Value *Fill = nullptr, *Backwards = nullptr;
  if (auto *Set = dyn_cast<MemSetInst>(&Call)) {
    unsigned Bits = Piece->getScalarSizeInBits();
    Value *Byte =
        Builder.CreateZExtOrTrunc(Set->getValue(), Builder.getIntNTy(Bits));
    Fill = Builder.CreateBitCast(
        Bits <= 8 ? Byte
                  : Builder.CreateMul(Byte, Builder.getInt(APInt::getSplat(
                                                Bits, APInt(8, 1)))),
        Piece);
  } else if (auto *Move = dyn_cast<MemMoveInst>(&Call);
             Move &&
             Move->getRawDest()->getType() == Move->getRawSource()->getType()) {
    Backwards = Builder.CreateICmpUGT(Move->getRawDest(), Move->getRawSource());
  }
  auto CopyPiece = [&](Value *Index) {
    if (Backwards)
      Index = Builder.CreateSelect(
          Backwards, Builder.CreateAdd(Count, Builder.CreateNot(Index)), Index);
    Type *Step = ArrayType::get(Builder.getInt8Ty(), Stride);
    auto At = [&](unsigned Argument) {
      return Builder.CreateInBoundsGEP(Step, Call.getArgOperand(Argument),
                                       Index);
    };
    auto AlignmentOf = [&](unsigned Argument) {
      return commonAlignment(Call.getParamAlign(Argument).valueOrOne(), Stride);
    };
    Value *Copied =
        Fill ? Fill : Builder.CreateAlignedLoad(Piece, At(1), AlignmentOf(1));
    Builder.CreateAlignedStore(Copied, At(0), AlignmentOf(0));
  };

  if (auto *Known = dyn_cast<ConstantInt>(Count);
      Known && Known->getZExtValue() <= MostUnrolled) {
    for (uint32_t Index : seq<uint32_t>(Known->getZExtValue()))
      CopyPiece(Builder.getInt32(Index));
  } else {
    Instruction *Guarded =
        Known ? &Call
              : SplitBlockAndInsertIfThen(Builder.CreateIsNotNull(Count), &Call,
                                          false);
    auto [Body, Index] =
        SplitBlockAndInsertSimpleForLoop(Count, Guarded->getIterator());
    Builder.SetInsertPoint(Body);
    CopyPiece(Index);
  }
  Call.eraseFromParent();
}

} // namespace strait::dxil
