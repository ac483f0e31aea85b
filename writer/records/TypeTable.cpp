//===- TypeTable.cpp - The types of old bitcode ---------------------------===//

#include "writer/records/TypeTable.h"

#include "writer/pointers/Statements.h"
#include "writer/records/Records.h"

#include "llvm/IR/Operator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace strait::writer;

/// A chain of loads would otherwise give a pointer type as long as itself.
static constexpr unsigned MaxInferredDepth = 4, MaxStatedDepth = 64;

/// Marks a term that is being resolved.
static constexpr TypeId InProgress = UINT32_MAX;

TypeTable::TypeTable(LLVMContext &Context, const DataLayout *Layout,
                     Pointees &Inferred, Refusals &Refused)
    : Layout(Layout), Inferred(Inferred), Refused(Refused) {
  Types.emplace_back();
  Byte = of(Type::getInt8Ty(Context));
  Int32 = of(Type::getInt32Ty(Context));
}

TypeId TypeTable::add(Type *Origin, ArrayRef<TypeId> Parts) {
  Info New;
  New.Origin = Origin;
  New.Parts = Parts;
  New.IsCastable = Origin->isPtrOrPtrVectorTy();
  if (New.IsCastable)
    New.Pointee = Origin->isPointerTy() ? Parts[0] : pointee(Parts[0]);
  Types.push_back(New);
  return Types.size() - 1;
}

TypeId TypeTable::compose(Type *Origin, ArrayRef<TypeId> Parts) {
  if (TypeId Known = Composed.lookup({Origin, Parts}))
    return Known;
  Parts = Parts.copy(Storage);
  return Composed[{Origin, Parts}] = add(Origin, Parts);
}

TypeId TypeTable::buildPointer(TypeId Pointee, Type *Origin) {
  if (Origin->isVectorTy())
    return compose(Origin, pointerTo(Pointee, Origin->getScalarType()));
  // Most types are pointed to from one address space, which takes no hashing.
  if (Types[Pointee].FirstPointer)
    return compose(Origin, Pointee);
  TypeId Pointer = add(Origin, ArrayRef(Pointee).copy(Storage));
  return Types[Pointee].FirstPointer = Pointer;
}

/// Fails if a field holds a type that is being built. That happens only behind
/// a pointer, which then points to i8.
bool TypeTable::buildFields(Type *T, SmallVectorImpl<TypeId> &Parts) {
  for (auto [Index, Part] : enumerate(T->subtypes())) {
    bool HasTerm = Part->isPointerTy() && T->isAggregateType();
    Parts.push_back(withPointee(Part, HasTerm ? Inferred.field(T, Index) : 0));
  }
  return !is_contained(Parts, 0U);
}

TypeId TypeTable::build(Type *T) {
  if (!Plain.try_emplace(T, 0).second)
    return 0;
  SaveAndRestore Deeper(Depth, Depth + 1);
  TypeId Id = 0;
  SmallVector<TypeId> Parts;
  if (T->isPointerTy()) {
    Id = pointerTo(Byte, T);
  } else if (isNamedStruct(T)) {
    Id = add(T, {});
    Types[Id].IsUnfinished = true;
  } else if (!T->getNumContainedTypes() || T->isTargetExtTy()) {
    Id = add(T, {});
  } else if (!Refused.admitNesting(Depth)) {
    Id = compose(T, SmallVector<TypeId>(T->getNumContainedTypes(), Byte));
  } else if (buildFields(T, Parts)) {
    pad(T, Parts);
    Id = compose(T, Parts);
  } else {
    Plain.erase(T);
    return 0;
  }
  return Plain[T] = Id;
}

bool TypeTable::holdsWideInteger(Type *T) {
  if (!T->isAggregateType())
    return T->isIntegerTy() && T->getIntegerBitWidth() > 64;
  if (auto It = HoldsWideInteger.find(T); It != HoldsWideInteger.end())
    return It->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  bool Holds =
      Refused.admitNesting(Depth) &&
      any_of(T->subtypes(), [&](Type *Part) { return holdsWideInteger(Part); });
  return HoldsWideInteger[T] = Holds;
}

/// An old back end replaces the module's data layout with its own, in which
/// i128 may be less aligned. With its gaps filled, a struct is the same in
/// both.
void TypeTable::pad(Type *T, SmallVectorImpl<TypeId> &Parts) {
  auto *Struct = dyn_cast<StructType>(T);
  if (!Struct || !Layout || Layout->isDefault() || !holdsWideInteger(T) ||
      !T->isSized() || T->isScalableTy())
    return;
  if (Struct->isLiteral() && Results.contains(T))
    return;
  SmallVector<unsigned> Places;
  const StructLayout *Fields = Layout->getStructLayout(Struct);
  SmallVector<TypeId> Padded;
  uint64_t End = 0;
  auto FillTo = [&](uint64_t Offset) {
    if (Offset > End)
      Padded.push_back(of(ArrayType::get(origin(Byte), Offset - End)));
  };
  for (auto [Part, Offset] : zip(Parts, Fields->getMemberOffsets())) {
    FillTo(Offset);
    Places.push_back(Padded.size());
    Padded.push_back(Part);
    End = Offset + Layout->getTypeAllocSize(origin(Part));
  }
  FillTo(Fields->getSizeInBytes());
  Parts = std::move(Padded);
  Positions[T] = std::move(Places);
}

void TypeTable::finishStruct(TypeId T) {
  SmallVector<TypeId> Parts;
  buildFields(origin(T), Parts);
  pad(origin(T), Parts);
  Types[T].Parts = ArrayRef(Parts).copy(Storage);
  Types[T].IsUnfinished = false;
}

TypeId TypeTable::stated(Type *T) {
  Type *Origin = withoutPointees(T);
  if (Origin == T)
    return of(T);
  SmallVector<TypeId> Parts;
  for (Type *Part : T->subtypes())
    Parts.push_back(stated(Part));
  if (Origin->isPointerTy())
    return pointerTo(Parts.front(), Origin);
  pad(Origin, Parts);
  return compose(Origin, Parts);
}

TypeId TypeTable::inferred(Term T) {
  T = Inferred.root(T);
  Type *Origin = Inferred.type(T);
  if (!Origin)
    return 0;
  if (T >= OfTerm.size())
    OfTerm.resize(Inferred.size());
  if (TypeId Known = OfTerm[T])
    return Known == InProgress ? 0 : Known;
  Term First = Inferred.parts(T);
  if (!First && !Origin->getNumContainedTypes())
    return OfTerm[T] = of(Origin);
  if (PointerDepth >= (Inferred.isExact(T) ? MaxStatedDepth : MaxInferredDepth))
    return 0;

  SaveAndRestore Deeper(PointerDepth, PointerDepth + 1);
  OfTerm[T] = InProgress;
  TypeId Id = 0;
  if (Origin->isFunctionTy()) {
    SmallVector<TypeId> Parts;
    for (Type *Part : Origin->subtypes())
      Parts.push_back(withPointee(Part, First++));
    if (!is_contained(Parts, 0U))
      Id = compose(Origin, Parts);
  } else {
    Id = withPointee(Origin, First);
  }
  return OfTerm[T] = Id;
}

TypeId TypeTable::withPointee(Type *T, Term Pointee) {
  if (!T->isPointerTy())
    return of(T);
  TypeId Known = inferred(Pointee);
  return pointerTo(Known ? Known : Byte, T);
}

TypeId TypeTable::refine(Type *T, Term Self) {
  if (!T->isPointerTy() && !T->isFunctionTy())
    return of(T);
  TypeId Known = inferred(Self);
  return origin(Known) == T ? Known : of(T);
}

TypeId TypeTable::resultOf(const GEPOperator &GEP, TypeId Source,
                           function_ref<void(unsigned, unsigned)> Moved) {
  for (unsigned I = 2, E = GEP.getNumOperands(); I < E; ++I) {
    unsigned Index = 0;
    if (origin(Source)->isStructTy()) {
      const auto *Field = cast<Constant>(GEP.getOperand(I));
      Index = (isa<ConstantInt>(Field) ? cast<ConstantInt>(Field)->getValue()
                                       : Field->getUniqueInteger())
                  .getZExtValue();
      if (isPadded(Source))
        Moved(I, Index = position(Source, Index));
    }
    Source = parts(Source)[Index];
  }
  return pointerTo(Source, GEP.getType());
}

unsigned TypeTable::numZerosBetween(TypeId From, TypeId To) {
  if (!origin(From)->isAggregateType() || !origin(From)->isSized() ||
      origin(From)->isScalableTy())
    return 0;
  unsigned NumZeros = 1;
  for (; From != To; ++NumZeros) {
    if (!leadingElement(origin(From)))
      return 0;
    From = parts(From)[0];
  }
  return NumZeros;
}

/// Returns 0 unless every reader agrees on the size: old back ends replace the
/// module's data layout with their own, which may align wide types less.
uint64_t TypeTable::measure(TypeId T) {
  SaveAndRestore Deeper(Depth, Depth + 1);
  Type *Origin = origin(T);
  if (!Layout || !Refused.admitNesting(Depth))
    return 0;
  bool IsKnown = false;
  if (Origin->isArrayTy()) {
    IsKnown = sizeOf(parts(T)[0]);
  } else if (Origin->isIntegerTy() || Origin->isIEEELikeFPTy()) {
    unsigned Bits = Origin->getScalarSizeInBits();
    IsKnown = isPowerOf2_32(Bits) && Bits >= 8 && Bits <= 64;
  } else if (Layout->isDefault()) {
    IsKnown = false; // The rest is up to a target that is not known yet.
  } else if (isa<FixedVectorType>(Origin)) {
    IsKnown = sizeOf(parts(T)[0]) && Layout->getTypeSizeInBits(Origin) ==
                                         Layout->getTypeAllocSizeInBits(Origin);
  } else if (Origin->isStructTy()) {
    IsKnown = Origin->isSized() && all_of(parts(T), [&](TypeId Part) {
                return sizeOf(Part) || origin(Part)->isEmptyTy();
              });
  } else {
    IsKnown = Origin->isPointerTy();
  }
  if (!IsKnown)
    return 0;
  // Sizes wrap around, so one that was too large cannot be told afterwards.
  constexpr uint64_t Largest = UINT32_MAX;
  if (Origin->isArrayTy() && Origin->getArrayNumElements() > Largest)
    return 0;
  uint64_t Size = Layout->getTypeAllocSize(Origin);
  return Size <= Largest ? Size : 0;
}

uint64_t TypeTable::sizeOf(TypeId T) {
  if (!Types[T].IsMeasured) {
    uint64_t Size = measure(T);
    Types[T].Size = Size;
    Types[T].IsMeasured = true;
  }
  return Types[T].Size;
}

/// Extends \p P into its source. All indices are in range and none is negative,
/// so the path is in bounds whenever the byte offset was.
bool TypeTable::descend(Path &P, int64_t Offset, TypeId Wanted) {
  auto Size = static_cast<int64_t>(sizeOf(P.Source));
  if (!Size || (Offset % Size && (Offset < 0 || Offset > Size)))
    return false;
  P.Indices.assign({{Offset / Size, false}});
  P.Result = P.Source;
  uint64_t Rest = Offset % Size;
  // Any pointer will do for a pointer: what is loaded may need no cast.
  while (Rest || (Wanted && origin(P.Result) != origin(Wanted))) {
    Type *Origin = origin(P.Result);
    if (!leadingElement(Origin))
      return false;
    uint64_t Index = 0;
    if (auto *Struct = dyn_cast<StructType>(Origin)) {
      const StructLayout *Fields = Layout->getStructLayout(Struct);
      Index = Fields->getElementContainingOffset(Rest);
      Rest -= Fields->getElementOffset(Index);
    } else {
      Index = Rest / sizeOf(parts(P.Result)[0]);
      Rest %= sizeOf(parts(P.Result)[0]);
    }
    P.Indices.push_back({static_cast<int64_t>(Index), Origin->isStructTy()});
    P.Result = element(P.Result, Index);
    if (Rest >= sizeOf(P.Result))
      return false;
  }
  return true;
}

Path TypeTable::pathTo(TypeId Base, int64_t Offset, TypeId Wanted) {
  Path P;
  for (auto [Source, Goal] :
       {std::pair{Base, Wanted}, std::pair{Wanted, Wanted},
        std::pair{Base, TypeId{0}}}) {
    P.Source = Source;
    if (Source && descend(P, Offset, Goal))
      return P;
  }
  return {Byte, Byte, {{Offset, false}}};
}

/// Numbers \p T after its parts. A named struct may be used before its record,
/// so it can wait, which breaks every cycle. Until then it counts as opaque,
/// and newer readers take no opaque parameter: those come first where they can.
void TypeTable::place(TypeId T, unsigned Nesting) {
  Refused.admit(origin(T));
  if (isCastable(T))
    Refused.admitInMemory(origin(pointee(T)));
  Types[T].IsBeingPlaced = true;
  bool TakesValues =
      origin(T)->isFunctionTy() && Nesting < Refusals::MaxNesting / 2;
  for (TypeId Part :
       Refused.admitNesting(Nesting) ? parts(T) : ArrayRef<TypeId>()) {
    if (Types[Part].Position)
      continue;
    if (isNamedStruct(origin(Part)) &&
        (!TakesValues || Types[Part].IsBeingPlaced))
      Deferred.push_back(Part);
    else
      place(Part, Nesting + 1);
  }
  if (Types[T].Position) // One of its parts led back to it.
    return;
  Order.push_back(T);
  Types[T].Position = Order.size();
}

static unsigned codeOf(Type *T) {
  switch (T->getTypeID()) {
    // clang-format off
  case Type::HalfTyID:           return bitc::TYPE_CODE_HALF;
  case Type::BFloatTyID:         return bitc::TYPE_CODE_BFLOAT;
  case Type::FloatTyID:          return bitc::TYPE_CODE_FLOAT;
  case Type::DoubleTyID:         return bitc::TYPE_CODE_DOUBLE;
  case Type::X86_FP80TyID:       return bitc::TYPE_CODE_X86_FP80;
  case Type::FP128TyID:          return bitc::TYPE_CODE_FP128;
  case Type::PPC_FP128TyID:      return bitc::TYPE_CODE_PPC_FP128;
  case Type::VoidTyID:           return bitc::TYPE_CODE_VOID;
  case Type::LabelTyID:          return bitc::TYPE_CODE_LABEL;
  case Type::MetadataTyID:       return bitc::TYPE_CODE_METADATA;
  case Type::X86_AMXTyID:        return bitc::TYPE_CODE_X86_AMX;
  case Type::TokenTyID:          return bitc::TYPE_CODE_TOKEN;
  case Type::IntegerTyID:        return bitc::TYPE_CODE_INTEGER;
  case Type::FunctionTyID:       return bitc::TYPE_CODE_FUNCTION;
  case Type::PointerTyID:        return bitc::TYPE_CODE_POINTER;
  case Type::ArrayTyID:          return bitc::TYPE_CODE_ARRAY;
  case Type::FixedVectorTyID:    return bitc::TYPE_CODE_VECTOR;
  case Type::ScalableVectorTyID: return bitc::TYPE_CODE_VECTOR;
    // clang-format on
  case Type::StructTyID:
    if (cast<StructType>(T)->isOpaque())
      return bitc::TYPE_CODE_OPAQUE;
    return isNamedStruct(T) ? bitc::TYPE_CODE_STRUCT_NAMED
                            : bitc::TYPE_CODE_STRUCT_ANON;
  case Type::TypedPointerTyID:
  case Type::TargetExtTyID:
    return bitc::TYPE_CODE_VOID; // It has been refused.
  }
  llvm_unreachable("a type that LLVM 22 does not have");
}

void TypeTable::writeType(Bitstream &Out, TypeId T, Abbreviation Name) {
  Type *Origin = origin(T);
  SmallVector<uint64_t, 16> Operands;
  if (auto *Struct = dyn_cast<StructType>(Origin)) {
    if (Struct->hasName())
      Out.record(Name, {}, Struct->getName());
    Operands.push_back(Struct->isPacked());
  } else if (Origin->isIntegerTy()) {
    Operands.push_back(Origin->getIntegerBitWidth());
  } else if (Origin->isFunctionTy()) {
    Operands.push_back(Origin->isFunctionVarArg());
  } else if (Origin->isArrayTy()) {
    Operands.push_back(Origin->getArrayNumElements());
  } else if (auto *Vector = dyn_cast<VectorType>(Origin)) {
    Operands.push_back(Vector->getElementCount().getKnownMinValue());
  }
  for (TypeId Part : parts(T))
    Operands.push_back(Types[Part].Position - 1);
  if (Origin->isPointerTy())
    Operands.push_back(Origin->getPointerAddressSpace());
  else if (isa<ScalableVectorType>(Origin))
    Operands.push_back(true);
  Out.record(codeOf(Origin), Operands);
}

void TypeTable::write(Bitstream &Out) {
  while (!Deferred.empty())
    number(Deferred.pop_back_val());
  block::Types.enter(Out);
  Abbreviation Name = Out.define(record::StructName);
  Out.record(bitc::TYPE_CODE_NUMENTRY, {Order.size()});
  for (TypeId T : Order)
    writeType(Out, T, Name);
  Out.exitBlock();
}
