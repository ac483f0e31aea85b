//===- Access.cpp - Rebuild one memory access from a byte offset ----------===//
//
// DXIL reaches memory only through a GEP that names each field and element on
// the way from the object. Given an offset instead, this walks down the
// object's type and divides the offset up:
//
//   {float, [4 x {i32, i32}]} at 8 + 8*i   ->   0, 1, i, 1
//
// Where a variable offset could land in several fields, the code branches on
// it. An access that spans several scalars is cut up, and one that is narrower
// than its scalar is shifted into place.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/legalize/Access.h"

#include "writer/dxil/legalize/Steps.h"
#include "writer/dxil/model/Types.h"
#include "writer/dxil/stored/StoredForm.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <numeric>

using namespace llvm;

namespace strait::dxil {

int64_t Offset::step() const {
  int64_t Step = 0;
  for (const Term &T : Terms)
    Step = std::gcd(Step, T.Scale);
  return Step;
}

Value *Offset::count(IRBuilderBase &Builder, int64_t Unit) const {
  Value *Sum = nullptr;
  auto Add = [&](Value *Part) {
    Sum = Sum ? Builder.CreateAdd(Sum, Part) : Part;
  };
  for (const Term &T : Terms) {
    Value *Index = Builder.CreateSExtOrTrunc(T.Index, Builder.getInt32Ty());
    Add(T.Scale == Unit
            ? Index
            : Builder.CreateMul(Index, Builder.getInt32(T.Scale / Unit)));
  }
  if (int64_t Whole = divideFloorSigned(Constant, Unit); Whole || !Sum)
    Add(Builder.getInt32(Whole));
  return Sum;
}

Value *emitBranch(IRBuilderBase &Builder, Value *Condition,
                  function_ref<Value *()> Then, function_ref<Value *()> Else) {
  Instruction *Join = &*Builder.GetInsertPoint(), *ThenEnd = nullptr,
              *ElseEnd = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, Join, &ThenEnd, &ElseEnd);
  auto MoveTo = [&](Instruction *Next) {
    Builder.SetInsertPoint(Next->getParent(), Next->getIterator());
  };
  MoveTo(ThenEnd);
  Value *First = Then();
  MoveTo(ElseEnd);
  Value *Second = Else();
  MoveTo(Join);
  if (!First)
    return nullptr;
  PHINode *Phi = Builder.CreatePHI(First->getType(), 2);
  Phi->addIncoming(First, ThenEnd->getParent());
  Phi->addIncoming(Second, ElseEnd->getParent());
  return Phi;
}

namespace {
/// The whole access, or a piece that has been cut from it.
struct Piece {
  Type *Ty;
  Value *Stored;
  Align Alignment;
  bool IsWhole = false;
};

using Path = SmallVector<Value *, 4>;

class Access {
public:
  Access(IRBuilderBase &Builder, const Use &Pointer, Value *Object,
         const Shader &S, const Pointees &Types, Violations &Out)
      : Builder(Builder), Pointer(Pointer),
        Original(*cast<Instruction>(Pointer.getUser())),
        DL(Original.getDataLayout()), Object(Object),
        ObjectTy(Types.of(Object)), Wanted(Types.wantedBy(Pointer)), S(S),
        Out(Out) {}

  Value *emit(const Offset &At);

private:
  int64_t sizeOf(Type *Ty) const { return DL.getTypeStoreSize(Ty); }
  int64_t strideOf(Type *Sequence) const;
  bool isDivisible() const;
  bool suits(Type *Ty, Type *Goal) const;
  bool hasLeafLike(Type *Ty) const;
  std::pair<Type *, int64_t> landing(Offset At, Type *Goal) const;
  bool isOnGrid(Type *Ty, int64_t Start, int64_t Size) const;
  bool straddles(const Piece &P, const Offset &At) const;
  bool canHold(Type *Ty, int64_t Constant, int64_t Step, Type *Goal) const;

  Value *transfer(const Piece &P, const Offset &At);
  Value *transferElements(const Piece &P, const Offset &At);
  Value *transferHalves(const Piece &P, const Offset &At);
  Value *descend(const Piece &P, Type *Ty, Path Indices, const Offset &At);
  Value *pickField(const Piece &P, StructType *Struct,
                   ArrayRef<unsigned> Fields, const Path &Indices,
                   const Offset &At);
  Value *address(const Path &Indices);
  Value *reach(const Piece &P, Type *Ty, const Path &Indices);
  Value *reachWithin(const Piece &P, Type *Leaf, const Path &Indices,
                     const Offset &At);
  Value *convert(Value *V, Type *To);
  Value *nothing(const Piece &P) const;
  Value *refuse(const Piece &P, const char *Rule, const Twine &What);

  IRBuilderBase &Builder;
  const Use &Pointer;
  Instruction &Original;
  const DataLayout &DL;
  Value *Object;
  Type *ObjectTy, *Wanted;
  const Shader &S;
  Violations &Out;
};
} // namespace

int64_t Access::strideOf(Type *Sequence) const {
  Type *Element = Sequence->getContainedType(0);
  return std::max<int64_t>(1, Sequence->isVectorTy()
                                  ? sizeOf(Element)
                                  : DL.getTypeAllocSize(Element));
}

bool Access::isDivisible() const {
  return isa<LoadInst, StoreInst>(Original) && !Original.isAtomic();
}

/// Whether a pointer to \p Ty serves for a \p Goal. A library may cast one to
/// an aggregate of the same size, as it does for matrices.
bool Access::suits(Type *Ty, Type *Goal) const {
  if (Ty == Goal || !S.isLibrary() || !Goal->isAggregateType() ||
      S.sizeOf(Ty) != S.sizeOf(Goal))
    return Ty == Goal;
  while (Ty != Goal && Ty->getNumContainedTypes())
    Ty = Ty->getContainedType(0);
  return Ty != Goal;
}

Value *Access::nothing(const Piece &P) const {
  Type *Result = isDivisible() && !P.Stored ? P.Ty : Original.getType();
  return Result->isVoidTy() ? nullptr : Constant::getNullValue(Result);
}

Value *Access::refuse(const Piece &P, const char *Rule, const Twine &What) {
  Out.add(&Original, Rule, What);
  return nothing(P);
}

/// DXIL cannot pun across sizes, so code that came from it reaches a scalar of
/// the size that it accesses whenever the object has one.
bool Access::hasLeafLike(Type *Ty) const {
  return wasUnpacked(*Original.getModule()) &&
         any_of(leavesOf(ObjectTy), [&](Type *Leaf) {
           return Leaf == Ty || (sizeOf(Leaf) == sizeOf(Ty) && sizeOf(Ty) <= 4);
         });
}

/// \p Goal if \p At is known to be the start of one, or else the scalar that it
/// is known to lie in and how far in. Otherwise null.
std::pair<Type *, int64_t> Access::landing(Offset At, Type *Goal) const {
  for (Type *Ty = ObjectTy;;) {
    if (At.Terms.empty() && At.Constant == 0 && suits(Ty, Goal))
      return {Goal, 0};
    if (At.Terms.empty() && !Ty->getNumContainedTypes())
      return {Ty, At.Constant};
    if (auto *Struct = dyn_cast<StructType>(Ty)) {
      if (!At.Terms.empty() || At.Constant < 0 || At.Constant >= sizeOf(Ty))
        return {};
      const StructLayout *Layout = DL.getStructLayout(Struct);
      unsigned Field = Layout->getElementContainingOffset(At.Constant);
      At.Constant -= Layout->getElementOffset(Field);
      Ty = Struct->getElementType(Field);
      if (At.Constant >= sizeOf(Ty))
        return {};
    } else if (Ty->getNumContainedTypes()) {
      int64_t Unit = std::gcd(strideOf(Ty), At.step());
      At = {mod(At.Constant, Unit)};
      if (Unit != strideOf(Ty))
        At.Terms.push_back({nullptr, Unit});
      Ty = Ty->getContainedType(0);
    } else {
      return {};
    }
  }
}

/// Whether no scalar in a \p Ty at \p Start lies across a multiple of \p Size,
/// unless it starts at one.
bool Access::isOnGrid(Type *Ty, int64_t Start, int64_t Size) const {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return all_of(seq(Struct->getNumElements()), [&](unsigned Field) {
      return isOnGrid(Struct->getElementType(Field),
                      Start + DL.getStructLayout(Struct)
                                  ->getElementOffset(Field)
                                  .getFixedValue(),
                      Size);
    });
  if (Ty->getNumContainedTypes())
    return isOnGrid(Ty->getContainedType(0), Start, Size) &&
           isOnGrid(Ty->getContainedType(0), Start + strideOf(Ty), Size);
  return Start % std::min(Size, sizeOf(Ty)) == 0;
}

bool Access::straddles(const Piece &P, const Offset &At) const {
  int64_t Size = sizeOf(P.Ty);
  if (Size == 1 || P.Ty->isPointerTy())
    return false;
  if (auto [Leaf, Within] = landing(At, P.Ty); Leaf)
    return Within + Size > sizeOf(Leaf);
  if (At.Terms.empty())
    return At.Constant >= 0 && At.Constant < sizeOf(ObjectTy);
  bool Aligned =
      isPowerOf2_64(Size) && isOnGrid(ObjectTy, 0, Size) &&
      (P.Alignment >= Size || std::gcd(At.step(), At.Constant) % Size == 0);
  return !Aligned ||
         (!hasLeafLike(P.Ty) && any_of(leavesOf(ObjectTy), [&](Type *Leaf) {
           return sizeOf(Leaf) < Size;
         }));
}

/// Whether an offset of \p Constant modulo \p Step can be a \p Goal in \p Ty.
bool Access::canHold(Type *Ty, int64_t Constant, int64_t Step,
                     Type *Goal) const {
  if (suits(Ty, Goal))
    return mod(Constant, Step) == 0;
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return any_of(
        zip(Struct->elements(), DL.getStructLayout(Struct)->getMemberOffsets()),
        [&](auto Field) {
          return canHold(std::get<0>(Field),
                         Constant - std::get<1>(Field).getFixedValue(), Step,
                         Goal);
        });
  if (Ty->getNumContainedTypes())
    return canHold(Ty->getContainedType(0), Constant,
                   std::gcd(Step, strideOf(Ty)), Goal);
  return !Goal->getNumContainedTypes() && mod(Constant, Step) < sizeOf(Ty) &&
         (sizeOf(Ty) == sizeOf(Goal) ||
          (sizeOf(Ty) > sizeOf(Goal) && !hasLeafLike(Goal)));
}

Value *Access::transfer(const Piece &P, const Offset &At) {
  bool IsCompound = P.Ty->isAggregateType() || P.Ty->isVectorTy();
  if (isDivisible() && IsCompound &&
      !(isLegalObject(P.Ty, S) && landing(At, P.Ty).first == P.Ty))
    return transferElements(P, At);
  if (isDivisible() && !IsCompound && straddles(P, At))
    return transferHalves(P, At);
  return descend(P, ObjectTy, {Builder.getInt32(0)}, At);
}

Value *Access::transferElements(const Piece &P, const Offset &At) {
  auto *Struct = dyn_cast<StructType>(P.Ty);
  auto *Vector = dyn_cast<FixedVectorType>(P.Ty);
  if (Vector && Vector->getScalarSizeInBits() % 8)
    return refuse(P, "Types.NoVector", "memory cannot hold a vector of bits");
  unsigned Count = Struct   ? Struct->getNumElements()
                   : Vector ? Vector->getNumElements()
                            : P.Ty->getArrayNumElements();
  Value *Loaded = P.Stored ? nullptr : PoisonValue::get(P.Ty);
  for (unsigned Index : seq(Count)) {
    int64_t Bytes = Struct ? DL.getStructLayout(Struct)
                                 ->getElementOffset(Index)
                                 .getFixedValue()
                           : Index * strideOf(P.Ty);
    Piece Part = {P.Ty->getContainedType(Struct ? Index : 0), nullptr,
                  commonAlignment(P.Alignment, Bytes)};
    if (P.Stored)
      Part.Stored =
          Vector
              ? Builder.CreateExtractElement(P.Stored, Builder.getInt32(Index))
              : Builder.CreateExtractValue(P.Stored, Index);
    if (Value *Element = transfer(Part, At + Bytes))
      Loaded = Vector ? Builder.CreateInsertElement(Loaded, Element,
                                                    Builder.getInt32(Index))
                      : Builder.CreateInsertValue(Loaded, Element, Index);
  }
  return Loaded;
}

Value *Access::transferHalves(const Piece &P, const Offset &At) {
  uint64_t Size = sizeOf(P.Ty), LowSize = bit_floor(Size - 1);
  Type *Whole = Builder.getIntNTy(8 * Size);
  Piece Low = {Builder.getIntNTy(8 * LowSize), nullptr, P.Alignment};
  Piece High = {Builder.getIntNTy(8 * (Size - LowSize)), nullptr,
                commonAlignment(P.Alignment, LowSize)};
  if (P.Stored) {
    Value *Bits = convert(P.Stored, Whole);
    Low.Stored = Builder.CreateTrunc(Bits, Low.Ty);
    High.Stored =
        Builder.CreateTrunc(Builder.CreateLShr(Bits, 8 * LowSize), High.Ty);
  }
  Value *LowBits = transfer(Low, At), *HighBits = transfer(High, At + LowSize);
  if (P.Stored)
    return nullptr;
  LowBits = Builder.CreateZExt(LowBits, Whole);
  return convert(
      Builder.CreateOr(
          LowBits,
          Builder.CreateShl(Builder.CreateZExt(HighBits, Whole), 8 * LowSize)),
      P.Ty);
}

Value *Access::descend(const Piece &P, Type *Ty, Path Indices,
                       const Offset &At) {
  bool IsKnown = At.Terms.empty(),
       IsOuterArray = Indices.size() == 1 && Ty->isArrayTy();
  if (IsKnown ? At.Constant == 0 && suits(Ty, P.Ty)
              : Ty == P.Ty && !isDivisible())
    return reach(P, P.Ty, Indices);
  if (IsKnown && !IsOuterArray &&
      (At.Constant < 0 || At.Constant >= sizeOf(Ty))) {
    if (Indices.size() > 1 && isDivisible())
      return nothing(P); // Padding.
    return refuse(P, "Instr.InBoundsAccess",
                  "this access lies outside its object");
  }

  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    const StructLayout *Layout = DL.getStructLayout(Struct);
    if (IsKnown)
      return pickField(P, Struct,
                       Layout->getElementContainingOffset(At.Constant), Indices,
                       At);
    int64_t Least = At.Constant, Most = At.Constant;
    for (const Offset::Term &T : At.Terms) {
      KnownBits Bits = computeKnownBits(T.Index, DL).sextOrTrunc(32);
      int64_t Low = T.NonNegative ? 0 : Bits.getSignedMinValue().getSExtValue();
      auto [Down, Up] = std::minmax(
          {Low * T.Scale, Bits.getSignedMaxValue().getSExtValue() * T.Scale});
      Least += Down;
      Most += Up;
    }
    SmallVector<unsigned> Fields;
    for (auto [Field, FieldTy] : enumerate(Struct->elements()))
      if (int64_t Start = Layout->getElementOffset(Field);
          Start <= Most && Start + sizeOf(FieldTy) > Least &&
          canHold(FieldTy, At.Constant - Start, At.step(), P.Ty))
        Fields.push_back(Field);
    if (Fields.empty())
      return refuse(P, "Instr.PtrBitCast",
                    "no field of its object suits this access");
    return pickField(P, Struct, Fields, Indices, At);
  }
  if (!Ty->getNumContainedTypes())
    return reachWithin(P, Ty, Indices, At);

  int64_t Stride = strideOf(Ty), Unit = std::gcd(Stride, At.step());
  Offset Within = {mod(At.Constant, Unit)};
  Value *Index = At.count(Builder, Unit);
  if (Unit != Stride) {
    Value *PerElement = Builder.getInt32(Stride / Unit);
    Within.Terms.push_back({Builder.CreateURem(Index, PerElement), Unit, true});
    Index = Builder.CreateUDiv(Index, PerElement);
  }
  Indices.push_back(Index);
  return descend(P, Ty->getContainedType(0), std::move(Indices), Within);
}

Value *Access::pickField(const Piece &P, StructType *Struct,
                         ArrayRef<unsigned> Fields, const Path &Indices,
                         const Offset &At) {
  auto StartOf = [&](unsigned Field) -> int64_t {
    return DL.getStructLayout(Struct)->getElementOffset(Field);
  };
  if (Fields.size() == 1) {
    Path Longer = Indices;
    Longer.push_back(Builder.getInt32(Fields.front()));
    return descend(P, Struct->getElementType(Fields.front()), std::move(Longer),
                   At + -StartOf(Fields.front()));
  }
  size_t Middle = Fields.size() / 2;
  Value *Bytes = At.count(Builder);
  return emitBranch(
      Builder,
      Builder.CreateICmpULT(Bytes, Builder.getInt32(StartOf(Fields[Middle]))),
      [&] {
        return pickField(P, Struct, Fields.take_front(Middle), Indices, At);
      },
      [&] {
        return pickField(P, Struct, Fields.drop_front(Middle), Indices, At);
      });
}

Value *Access::address(const Path &Indices) {
  if (Indices.size() == 1)
    return Object;
  // The validator checks no bounds in a constant GEP, and so lets one index an
  // unbounded array of resources. But a constant GEP of zeros folds away, and
  // the writer puts none back that leads into a vector.
  if (isDivisible())
    if (Value *Folded = Builder.CreateInBoundsGEP(ObjectTy, Object, Indices);
        Folded != Object || !containsVector(ObjectTy))
      return Folded;
  return Builder.Insert(
      GetElementPtrInst::CreateInBounds(ObjectTy, Object, Indices));
}

/// Accesses all of the \p Ty at the end of a path.
Value *Access::reach(const Piece &P, Type *Ty, const Path &Indices) {
  Value *Address = address(Indices);
  Align Natural = scalarAlignment(Ty, DL);
  if (!isDivisible() || (P.IsWhole && Ty == P.Ty)) {
    Instruction *Copy = Builder.Insert(Original.clone());
    Copy->setOperand(Pointer.getOperandNo(), Address);
    if (isDivisible())
      setLoadStoreAlignment(Copy, Natural);
    return Copy->getType()->isVoidTy() ? nullptr : Copy;
  }
  if (!P.Stored)
    return convert(Builder.CreateAlignedLoad(Ty, Address, Natural), P.Ty);
  Builder.CreateAlignedStore(convert(P.Stored, Ty), Address, Natural);
  return nullptr;
}

/// Accesses a scalar, or some bytes of it.
Value *Access::reachWithin(const Piece &P, Type *Leaf, const Path &Indices,
                           const Offset &At) {
  if (P.Ty != Leaf && (P.Ty->isPointerTy() || Leaf->isPointerTy() ||
                       P.Ty->getNumContainedTypes()))
    return refuse(P, "Instr.PtrBitCast",
                  "this pointer has another type than its use needs");
  if (!isDivisible())
    return sizeOf(P.Ty) == sizeOf(Leaf)
               ? reach(P, Leaf, Indices)
               : refuse(P, "Instr.PtrBitCast",
                        "this pointer must reach one whole scalar of the size "
                        "that its use needs");
  auto Emit = [&]() -> Value * {
    if (sizeOf(P.Ty) == sizeOf(Leaf))
      return reach(P, Leaf, Indices);
    if (P.Stored && Object->getType()->getPointerAddressSpace())
      return refuse(
          P, "Instr.PtrBitCast",
          "a store to part of a shared scalar would race with its other parts");
    Type *Whole = Builder.getIntNTy(8 * sizeOf(Leaf));
    Value *Shift = Builder.CreateZExtOrTrunc(
        Builder.CreateShl(At.count(Builder), 3), Whole);
    Value *Bits = reach({Whole, nullptr, P.Alignment}, Leaf, Indices);
    if (!P.Stored)
      return convert(Builder.CreateLShr(Bits, Shift), P.Ty);
    Value *Mask = Builder.CreateShl(
        ConstantInt::get(Whole, maskTrailingOnes<uint64_t>(8 * sizeOf(P.Ty))),
        Shift);
    Value *Kept = Builder.CreateAnd(Bits, Builder.CreateNot(Mask));
    return reach({Whole,
                  Builder.CreateOr(
                      Kept, Builder.CreateShl(convert(P.Stored, Whole), Shift)),
                  P.Alignment},
                 Leaf, Indices);
  };
  if (At.Terms.empty() || P.Ty == Leaf ||
      DL.getTypeAllocSize(Leaf) == uint64_t(sizeOf(Leaf)))
    return Emit();
  // The bytes may be the padding that min-precision layouts add to a scalar.
  Value *Bytes = At.count(Builder);
  return emitBranch(
      Builder, Builder.CreateICmpULT(Bytes, Builder.getInt32(sizeOf(Leaf))),
      Emit, [&] { return nothing(P); });
}

/// The same bits as another scalar, cut short or extended with zeros.
Value *Access::convert(Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  V = Builder.CreateBitCast(
      V, Builder.getIntNTy(V->getType()->getScalarSizeInBits()));
  return Builder.CreateBitCast(
      Builder.CreateZExtOrTrunc(V,
                                Builder.getIntNTy(To->getScalarSizeInBits())),
      To);
}

Value *Access::emit(const Offset &At) {
  auto *Store = dyn_cast<StoreInst>(&Original);
  Piece Whole = {Wanted, Store ? Store->getValueOperand() : nullptr,
                 isDivisible() ? getLoadStoreAlignment(&Original) : Align(),
                 /*IsWhole=*/true};
  // What lies around a parameter's pointee is not known.
  if (!isa<AllocaInst, GlobalVariable>(Object) &&
      any_of(At.Terms, [&](const Offset::Term &T) {
        return !ObjectTy->isArrayTy() && std::abs(T.Scale) >= sizeOf(ObjectTy);
      }))
    return refuse(Whole, "Instr.InBoundsAccess",
                  "this access indexes a pointer to a single object");
  return transfer(Whole, At);
}

Value *emitAccess(IRBuilderBase &Builder, const Use &Pointer, Value *Object,
                  const Offset &At, const Shader &S, const Pointees &Types,
                  Violations &Out) {
  return Access(Builder, Pointer, Object, S, Types, Out).emit(At);
}

} // namespace strait::dxil
