//===- ConstantTable.cpp - Globals and constants, typed -------------------===//

#include "writer/records/ConstantTable.h"

#include "writer/records/Opcodes.h"
#include "writer/records/Records.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace strait::writer;

/// Old optimisers know malloc, memcmp and their kin only by their i8*. This
/// also keeps the unrelated pointers that pass through them apart.
bool ConstantTable::takesBytePointers(const Function &F) {
  ArrayRef<Type *> Signature = F.getFunctionType()->subtypes();
  if (!F.isDeclaration() || Stated.contains(&F) ||
      none_of(Signature, [](Type *T) { return T->isPointerTy(); }) ||
      any_of(F.getFunctionType()->params(),
             [](Type *T) { return T->isFloatingPointTy(); }))
    return false;
  if (F.isIntrinsic())
    return true;
  if (!Library)
    Library = std::make_unique<TargetLibraryInfoImpl>(Triple());
  LibFunc Known;
  return Library->getLibFunc(F.getName(), Known);
}

Term ConstantTable::describe(const GlobalValue &G) {
  Type *Typed = Stated.lookup(dyn_cast<GlobalObject>(&G));
  Term Self = Typed ? Inferred.exactly(Typed) : Inferred.unknown();
  if (!Typed)
    Inferred.define(Self, G.getValueType());
  const auto *F = dyn_cast<Function>(&G);
  if (!F)
    return Self;
  Types.noteResult(F->getReturnType());
  if (F->isIntrinsic())
    Inferred.stateBytePointers(F->getReturnType());
  Type *Default =
      takesBytePointers(*F) ? Type::getInt8Ty(G.getContext()) : nullptr;
  bool Demands =
      Attributes.demandsPointees(Attributes.add(F->getAttributes(), *F));
  if (!Default && !Demands)
    return Self;
  for (auto [Index, T] : enumerate(F->getFunctionType()->subtypes())) {
    if (!T->isPointerTy())
      continue;
    Type *Demanded =
        Index && Demands
            ? demandedPointee(F->getAttributes().getParamAttrs(Index - 1),
                              G.getContext())
            : nullptr;
    if (Type *Pointee = Demanded ? Demanded : Default)
      Inferred.unify(Inferred.exactly(Pointee), Inferred.parts(Self) + Index);
  }
  return Self;
}

ConstantId ConstantTable::noteNew(const Value *V) {
  SaveAndRestore Deeper(Depth, Depth + 1);
  Term Pointee = 0;
  if (const auto *G = dyn_cast<GlobalValue>(V)) {
    Pointee = describe(*G);
  } else if (const auto *Asm = dyn_cast<InlineAsm>(V)) {
    Types.noteResult(Asm->getFunctionType()->getReturnType());
  } else if (const auto *E = dyn_cast<ConstantExpr>(V);
             E && E->getType()->isPointerTy() && Refused.admitNesting(Depth)) {
    if (E->getOpcode() == Instruction::AddrSpaceCast) {
      Pointee = pointee(note(E->getOperand(0)));
    } else if (const auto *GEP = dyn_cast<GEPOperator>(E);
               GEP && !byteOffset(*GEP)) {
      Pointee = Inferred.unknown();
      Inferred.index(*GEP, 0, Pointee);
    }
  }
  ConstantId C = get(V);
  Entries[C].Pointee = Pointee;
  return C;
}

ConstantId ConstantTable::get(const Value *V) {
  auto [It, IsNew] = Ids.try_emplace(V, Entries.size());
  if (IsNew)
    Entries.emplace_back().Source = V;
  return It->second;
}

ConstantId ConstantTable::integer(TypeId T, int64_t Value) {
  KnownInteger &Known =
      Integers[(static_cast<uint64_t>(Value) * 2 + (T == Types.int32())) %
               Integers.size()];
  if (Known.Type != T || Known.Value != Value)
    Known = {Value, T, get(ConstantInt::getSigned(Types.origin(T), Value))};
  return Known.Id;
}

TypeId ConstantTable::signature(const Function &F, Term Self) {
  SmallVector<TypeId, 16> Parts;
  AttributeList List = F.getAttributes();
  bool Demands = Attributes.demandsPointees(Attributes.add(List, F));
  for (auto [Index, T] : enumerate(F.getFunctionType()->subtypes())) {
    Type *Demanded =
        Demands && Index && T->isPointerTy()
            ? demandedPointee(List.getParamAttrs(Index - 1), F.getContext())
            : nullptr;
    if (Demanded)
      Parts.push_back(Types.pointerTo(Types.of(Demanded), T));
    else if (Type *Typed = T->isVectorTy() ? Stated.lookup(&F) : nullptr)
      Parts.push_back(Types.stated(Typed->getContainedType(Index)));
    else
      Parts.push_back(Types.withPointee(T, Inferred.parts(Self) + Index));
  }
  return Types.compose(F.getFunctionType(), Parts);
}

void ConstantTable::defineGlobal(const GlobalValue &G) {
  Entry &E = Entries[get(&G)];
  const auto *F = dyn_cast<Function>(&G);
  E.Type = Types.pointerTo(F ? signature(*F, E.Pointee)
                             : Types.refine(G.getValueType(), E.Pointee),
                           G.getType());
  E.Scope = ModuleScope;
  E.Number = Next++;
}

ConstantTable::Entry ConstantTable::make(TypeId T, unsigned Code,
                                         ArrayRef<uint32_t> Fields) {
  Entry E;
  E.Type = T;
  E.Code = Code;
  E.First = Operands.size();
  E.Count = Fields.size();
  append_range(Operands, Fields);
  return E;
}

ConstantId ConstantTable::add(const Entry &E) {
  Entries.push_back(E);
  return Entries.size() - 1;
}

ConstantTable::Entry ConstantTable::makeCast(unsigned Code, ConstantId C,
                                             TypeId T) {
  return make(T, bitc::CST_CODE_CE_CAST, {Code, typeNumber(C), C | IsConstant});
}

ConstantTable::Entry ConstantTable::makeBlockAddress(ConstantId Function,
                                                     uint32_t Position) {
  return make(Types.of(Types.origin(typeOf(Function))),
              bitc::CST_CODE_BLOCKADDRESS,
              {typeNumber(Function), Function | IsConstant, Position});
}

static unsigned codeOfGEP(bool InBounds) {
  return InBounds ? bitc::CST_CODE_CE_INBOUNDS_GEP : bitc::CST_CODE_CE_GEP_OLD;
}

ConstantTable::Entry ConstantTable::makeGEP(ConstantId Base, const Path &P,
                                            TypeId Index, bool InBounds) {
  Type *Pointer = Types.origin(typeOf(Base));
  Base = as(Base, Types.pointerTo(P.Source, Pointer));
  SmallVector<uint32_t> Fields = {Types.number(P.Source), typeNumber(Base),
                                  Base | IsConstant};
  for (Path::Index I : P.Indices) {
    TypeId T = I.IsField ? Types.int32() : Index;
    Fields.append({Types.number(T), integer(T, I.Value) | IsConstant});
  }
  return make(Types.pointerTo(P.Result, Pointer), codeOfGEP(InBounds), Fields);
}

ConstantTable::Entry ConstantTable::translateGEP(const GEPOperator &GEP,
                                                 TypeId Wanted) {
  ConstantId Base = get(GEP.getPointerOperand());
  TypeId Have = Types.pointee(typeOf(Base));
  if (std::optional<int64_t> Offset = byteOffset(GEP))
    return makeGEP(Base, Types.pathTo(Have, *Offset, Types.pointee(Wanted)),
                   Types.of(GEP.getOperand(1)->getType()), GEP.isInBounds());

  Type *Origin = GEP.getSourceElementType();
  TypeId Source = Types.origin(Have) == Origin ? Have : Types.of(Origin);
  Base = as(Base, Types.pointerTo(Source, GEP.getPointerOperandType()));
  SmallVector<uint32_t> Fields = {Types.number(Source), typeNumber(Base),
                                  Base | IsConstant};
  for (const Value *Index : GEP.indices())
    Fields.append({typeNumber(get(Index)), get(Index) | IsConstant});
  TypeId Result =
      Types.resultOf(GEP, Source, [&](unsigned Operand, unsigned Field) {
        Fields[2 * Operand + 1] = Types.number(Types.int32());
        Fields[2 * Operand + 2] = integer(Types.int32(), Field) | IsConstant;
      });
  return make(Result, codeOfGEP(GEP.isInBounds()), Fields);
}

ConstantTable::Entry ConstantTable::translateExpression(const ConstantExpr &E,
                                                        TypeId Wanted) {
  if (const auto *GEP = dyn_cast<GEPOperator>(&E))
    return translateGEP(*GEP, Wanted);
  TypeId T = Types.of(E.getType());
  auto Plain = [&](const Constant *C) {
    return as(get(C), Types.of(C->getType())) | IsConstant;
  };
  auto Operand = [&](unsigned Index) { return Plain(E.getOperand(Index)); };
  auto TypeAt = [&](unsigned Index) {
    return Types.number(E.getOperand(Index)->getType());
  };
  switch (E.getOpcode()) {
  case Instruction::ExtractElement:
    return make(T, bitc::CST_CODE_CE_EXTRACTELT,
                {TypeAt(0), Operand(0), TypeAt(1), Operand(1)});
  case Instruction::InsertElement:
    return make(T, bitc::CST_CODE_CE_INSERTELT,
                {Operand(0), Operand(1), TypeAt(2), Operand(2)});
  case Instruction::ShuffleVector:
    return make(T, bitc::CST_CODE_CE_SHUFVEC_EX,
                {TypeAt(0), Operand(0), Operand(1),
                 Plain(E.getShuffleMaskForBitcode())});
  case Instruction::AddrSpaceCast:
    T = Types.pointerTo(Types.pointee(typeOf(get(E.getOperand(0)))),
                        E.getType());
    break;
  case Instruction::IntToPtr:
    T = Wanted ? Wanted : T;
    break;
  default:
    break;
  }
  unsigned Code = operationCode(E.getOpcode());
  if (E.isCast())
    return makeCast(Code, get(E.getOperand(0)), T);
  return make(T, bitc::CST_CODE_CE_BINOP,
              {Code, Operand(0), Operand(1), binaryFlags(E, Target)});
}

ConstantTable::Entry ConstantTable::translateAggregate(const Constant &C,
                                                       TypeId T) {
  Type *Origin = C.getType();
  if (auto *Scalable = dyn_cast<ScalableVectorType>(Origin)) {
    // It is a splat, and has the form that splats had.
    uint32_t Rest = get(PoisonValue::get(Origin)) | IsConstant;
    uint32_t One = add(make(T, bitc::CST_CODE_CE_INSERTELT,
                            {Rest, get(C.getSplatValue()) | IsConstant,
                             Types.number(Types.int32()),
                             integer(Types.int32(), 0) | IsConstant}));
    Constant *Mask = Constant::getNullValue(
        VectorType::get(Types.origin(Types.int32()), Scalable));
    return make(T, bitc::CST_CODE_CE_SHUFFLEVEC,
                {One | IsConstant, Rest, get(Mask) | IsConstant});
  }
  SmallVector<uint32_t, 32> Fields;
  auto PadTo = [&](size_t Position) {
    if (Fields.size() < Position)
      Fields.push_back(get(Constant::getNullValue(
                           Types.origin(Types.parts(T)[Fields.size()]))) |
                       IsConstant);
  };
  for (unsigned I = 0; const Constant *Part = C.getAggregateElement(I); ++I) {
    PadTo(Types.position(T, I));
    Fields.push_back(as(get(Part), Types.element(T, I)) | IsConstant);
  }
  PadTo(Types.parts(T).size());
  return make(T, bitc::CST_CODE_AGGREGATE, Fields);
}

/// A leaf has no operands in the table: writeLeaf() reads its source.
ConstantTable::Entry ConstantTable::translateLeaf(const Value *V, TypeId T) {
  unsigned Code = 0;
  if (isa<InlineAsm>(V))
    Code = feature::AsmFunctionType.in(Target) ? bitc::CST_CODE_INLINEASM
                                               : bitc::CST_CODE_INLINEASM_OLD2;
  else if (isa<PoisonValue>(V) && feature::Poison.in(Target))
    Code = bitc::CST_CODE_POISON;
  else if (isa<UndefValue>(V))
    Code = bitc::CST_CODE_UNDEF;
  else if (cast<Constant>(V)->isNullValue())
    Code = bitc::CST_CODE_NULL;
  else if (const auto *Data = dyn_cast<ConstantDataSequential>(V))
    Code = !Data->getElementType()->isHalfTy() || feature::HalfData.in(Target)
               ? bitc::CST_CODE_DATA
               : 0;
  else if (V->getType()->isFloatingPointTy())
    Code = bitc::CST_CODE_FLOAT;
  else if (V->getType()->isIntegerTy())
    Code = V->getType()->getIntegerBitWidth() <= 64
               ? bitc::CST_CODE_INTEGER
               : bitc::CST_CODE_WIDE_INTEGER;
  if (!Code)
    return translateAggregate(*cast<Constant>(V), T);
  Entry E = make(T, Code, {});
  E.Source = V;
  return E;
}

/// The result has the type \p Wanted if that is not 0 and it costs no cast.
ConstantTable::Entry ConstantTable::translate(const Value *V, TypeId Wanted) {
  TypeId T = Wanted ? Wanted : Types.of(V->getType());
  if (isa<ConstantData, InlineAsm>(V))
    return translateLeaf(V, T);
  SaveAndRestore Deeper(Depth, Depth + 1);
  const auto *C = cast<Constant>(V);
  // A global that gets here is left out of the file, and is named by a hint.
  if (isa<GlobalValue>(C) || !Refused.admitNesting(Depth) || !Refused.admit(C))
    return make(T, bitc::CST_CODE_UNDEF, {});
  if (isa<ConstantAggregate>(C))
    return translateAggregate(*C, T);
  if (const auto *E = dyn_cast<ConstantExpr>(C))
    return translateExpression(*E, Wanted);
  if (const auto *Address = dyn_cast<BlockAddress>(C))
    return makeBlockAddress(get(Address->getFunction()),
                            BlockPositions.at(Address->getBasicBlock()));
  ConstantId G = get(C->getOperand(0));
  if (!feature::LocalEquivalents.in(Target))
    return makeCast(bitc::CAST_BITCAST, G, typeOf(G));
  return make(typeOf(G),
              isa<NoCFIValue>(C) ? bitc::CST_CODE_NO_CFI_VALUE
                                 : bitc::CST_CODE_DSO_LOCAL_EQUIVALENT,
              {typeNumber(G), G | IsConstant});
}

void ConstantTable::build(ConstantId C) {
  Entry E = translate(Entries[C].Source, 0);
  E.Source = Entries[C].Source;
  Entries[C] = E;
}

ConstantId ConstantTable::retype(ConstantId C, TypeId T) {
  if (typeOf(C) == T || !Types.isCastable(T))
    return C;
  if (auto It = Retyped.find({C, T}); It != Retyped.end())
    return It->second;

  ConstantId Result = C;
  const Value *V = Entries[C].Source;
  if (V && !isa<GlobalValue>(V))
    Result = add(translate(V, T));
  if (TypeId Have = typeOf(Result); Have != T) {
    Path Zeros{Types.pointee(Have), Types.pointee(T), {}};
    if (Types.origin(T)->isPointerTy())
      Zeros.Indices.resize(Types.numZerosBetween(Zeros.Source, Zeros.Result));
    Result = add(Zeros.Indices.empty()
                     ? makeCast(bitc::CAST_BITCAST, Result, T)
                     : makeGEP(Result, Zeros, Types.int32(), false));
  }
  return Retyped[{C, T}] = Result;
}

ConstantId ConstantTable::bitcast(ConstantId C, TypeId T) {
  if (typeOf(C) != T && isa<GlobalValue>(Entries[C].Source))
    return add(makeCast(bitc::CAST_BITCAST, C, T));
  return as(C, T);
}

/// Operands come first, as old readers need a struct index when they see it.
void ConstantTable::place(ConstantId C) {
  SaveAndRestore Deeper(Depth, Depth + 1);
  typeOf(C);
  // One level of nesting can be three here: a path between two casts.
  if (Entries[C].Count && Refused.admitNesting(Depth / 3))
    for (uint32_t I = Entries[C].First, E = I + Entries[C].Count; I != E; ++I)
      if (Operands[I] & IsConstant)
        number(Operands[I] & ~IsConstant);
  Entries[C].Scope = Scope;
  Entries[C].Number = Next++;
  Unwritten.push_back(C);
}

void ConstantTable::enterFunction(unsigned NumArguments) {
  if (Scope == ModuleScope)
    NumModuleValues = Next;
  Scope = Scope == ModuleScope ? 1 : Scope + 1;
  Next = NumModuleValues + NumArguments;
}

static void appendFloat(SmallVectorImpl<uint64_t> &Fields, const APInt &Bits) {
  ArrayRef<uint64_t> Words(Bits.getRawData(), Bits.getNumWords());
  if (Bits.getBitWidth() == 80)
    Fields.append({Words[1] << 48 | Words[0] >> 16, Words[0] & 0xFFFF});
  else
    append_range(Fields, Words);
}

void ConstantTable::writeLeaf(Bitstream &Out, const Entry &E) {
  switch (E.Code) {
  case bitc::CST_CODE_NULL:
    return emit<record::Null>(Out, {});
  case bitc::CST_CODE_INTEGER:
    return Out.record(Shared(record::Integer),
                      foldSign(cast<ConstantInt>(E.Source)->getSExtValue()));
  case bitc::CST_CODE_WIDE_INTEGER:
    appendWide(Scratch, cast<ConstantInt>(E.Source)->getValue());
    break;
  case bitc::CST_CODE_FLOAT:
    appendFloat(Scratch,
                cast<ConstantFP>(E.Source)->getValue().bitcastToAPInt());
    break;
  case bitc::CST_CODE_DATA: {
    const auto *Data = cast<ConstantDataSequential>(E.Source);
    if (Data->isCString())
      return emit<record::CString>(Out, {}, Data->getAsCString());
    if (Data->isString())
      return emit<record::String>(Out, {}, Data->getAsString());
    bool IsInteger = Data->getElementType()->isIntegerTy();
    uint64_t Count = Data->getNumElements();
    Out.commit(Out.start(E.Code, Count));
    for (uint64_t I = 0; I != Count; ++I) {
      Cursor C = Out.reserve(1);
      C.put(vbr(6),
            IsInteger
                ? Data->getElementAsInteger(I)
                : Data->getElementAsAPFloat(I).bitcastToAPInt().getZExtValue());
      Out.commit(C);
    }
    return;
  }
  case bitc::CST_CODE_INLINEASM:
    Scratch.push_back(Types.number(Types.pointee(E.Type)));
    [[fallthrough]];
  case bitc::CST_CODE_INLINEASM_OLD2: {
    const auto *Asm = cast<InlineAsm>(E.Source);
    Scratch.push_back(Asm->hasSideEffects() | Asm->isAlignStack() << 1 |
                      Asm->getDialect() << 2 | Asm->canThrow() << 3);
    // A label was an operand like any other.
    std::string Constraints = Asm->getConstraintString().str();
    for (size_t At = 0; (At = Constraints.find("!i", At)) != std::string::npos;)
      Constraints.replace(At, 2, "X");
    for (StringRef Text : {Asm->getAsmString(), StringRef(Constraints)}) {
      Scratch.push_back(Text.size());
      append_range(Scratch, Text.bytes());
    }
    break;
  }
  default:
    break;
  }
  Out.record(E.Code, Scratch);
}

void ConstantTable::write(Bitstream &Out) {
  if (Unwritten.empty())
    return;
  block::Constants.enter(Out);
  TypeId Current = 0;
  for (ConstantId C : Unwritten) {
    const Entry &E = Entries[C];
    if (std::exchange(Current, E.Type) != E.Type)
      emit<record::SetType>(Out, {Types.number(E.Type)});
    Scratch.clear();
    for (uint32_t Operand : ArrayRef(Operands).slice(E.First, E.Count))
      Scratch.push_back(Operand & IsConstant
                            ? Entries[Operand & ~IsConstant].Number
                            : Operand);
    if (!E.Count)
      writeLeaf(Out, E);
    else if (E.Code == bitc::CST_CODE_AGGREGATE)
      Out.record(Shared(record::Aggregate), Scratch);
    else
      Out.record(E.Code, Scratch);
  }
  Out.exitBlock();
  Unwritten.clear();
}
