//===- PlanMemory.cpp - The records of accesses and addresses -------------===//

#include "writer/functions/Planner.h"
#include "writer/records/Opcodes.h"

#include "llvm/Bitcode/BitcodeCommon.h"

using namespace llvm;
using namespace llvm::bitc;
using namespace strait::writer;

using enum Operand::Mode;

static unsigned orderingCode(AtomicOrdering Order) {
  // The codes leave no gap for `consume`.
  auto Code = static_cast<unsigned>(Order);
  return Code - (Code > static_cast<unsigned>(AtomicOrdering::Monotonic));
}

/// Without named scopes, each widens to the whole system.
void Planner::pushAtomic(AtomicOrdering Order, SyncScope::ID Scope) {
  if (!has(feature::NamedSyncScopes) && Scope != SyncScope::SingleThread)
    Scope = SyncScope::System;
  push({orderingCode(Order), Scope});
}

unsigned Planner::allocaFlags(MaybeAlign Alignment, bool IsInAlloca,
                              bool IsSwiftError) {
  using Packed = AllocaPackedValues;
  unsigned Flags = 0, Code = encode(Alignment);
  Bitfield::set<Packed::AlignLower>(Flags,
                                    Code % (1 << Packed::AlignLower::Bits));
  Bitfield::set<Packed::AlignUpper>(Flags, Code >> Packed::AlignLower::Bits);
  Bitfield::set<Packed::UsedWithInAlloca>(Flags, IsInAlloca);
  Bitfield::set<Packed::ExplicitType>(Flags, true);
  Bitfield::set<Packed::SwiftError>(Flags, IsSwiftError);
  return Flags;
}

void Planner::planAlloca(const AllocaInst &I) {
  // A swifterror slot may not be cast, so all of them have one type.
  TypeId Type =
      Types.refine(I.getAllocatedType(), I.isSwiftError() ? 0 : pointee());
  unsigned Flags =
      allocaFlags(I.getAlign(), I.isUsedWithInAlloca(), I.isSwiftError());
  // The abbreviation is for a size whose number is already known.
  add(at(0).kind() == Ref::Constant ? Form(record::Alloca)
                                    : FUNC_CODE_INST_ALLOCA,
      typed(Types.pointerTo(Type, I.getType())),
      {Types.number(Type), Types.number(typeOf(at(0))), any(at(0), Absolute),
       Flags});
}

void Planner::planLoad(const LoadInst &I) {
  TypeId Type = accessedType(at(0), I.getType());
  Type = Type ? Type : inferredType(I);
  push({address(at(0), Type), Types.number(Type),
        alignmentCode(I.getAlign(), T.Target), I.isVolatile()});
  if (I.getOrdering() == AtomicOrdering::NotAtomic)
    return finish(record::Load, typed(Type));
  pushAtomic(I.getOrdering(), I.getSyncScopeID());
  finish(FUNC_CODE_INST_LOADATOMIC, typed(Type));
}

void Planner::planStore(const StoreInst &I) {
  TypeId Type = accessedType(at(1), I.getValueOperand()->getType());
  Type = Type ? Type : typeOf(at(0));
  push({address(at(1), Type), as(at(0), Type),
        alignmentCode(I.getAlign(), T.Target), I.isVolatile()});
  if (I.getOrdering() == AtomicOrdering::NotAtomic)
    return finish(record::Store, 0);
  pushAtomic(I.getOrdering(), I.getSyncScopeID());
  finish(FUNC_CODE_INST_STOREATOMIC, 0);
}

void Planner::planCmpXchg(const AtomicCmpXchgInst &I) {
  TypeId Type = Types.element(Types.of(I.getType()), 0);
  push({address(at(0), Type), as(at(1), Type), as(at(2), Type, Relative),
        I.isVolatile()});
  pushAtomic(has(feature::StrongerFailureOrder) ? I.getSuccessOrdering()
                                                : I.getMergedOrdering(),
             I.getSyncScopeID());
  push({orderingCode(I.getFailureOrdering()), I.isWeak()});
  if (has(feature::AtomicAlignment))
    push(encode(I.getAlign()));
  finish(FUNC_CODE_INST_CMPXCHG, self());
}

void Planner::planRMW(const AtomicRMWInst &I) {
  static_assert(unsigned{AtomicRMWInst::UMin} == RMW_UMIN &&
                unsigned{AtomicRMWInst::FSub} == RMW_FSUB);
  bool IsAligned = has(feature::AtomicAlignment);
  push({address(at(0), Types.of(I.getType())),
        any(at(1), IsAligned ? Typed : Relative), I.getOperation(),
        I.isVolatile()});
  pushAtomic(I.getOrdering(), I.getSyncScopeID());
  if (!IsAligned)
    return finish(FUNC_CODE_INST_ATOMICRMW_OLD, self());
  add(FUNC_CODE_INST_ATOMICRMW, self(), {encode(I.getAlign())});
}

void Planner::planGEP(const GetElementPtrInst &I) {
  const auto &GEP = cast<GEPOperator>(I);
  TypeId Have = Types.pointee(typeOf(at(0)));

  // LLVM 22 turns fields into byte offsets, each of which would need two casts.
  if (std::optional<int64_t> Offset = byteOffset(GEP)) {
    Path P = Types.pathTo(Have, *Offset, Types.inferred(pointee()));
    push({I.isInBounds(), Types.number(P.Source), address(at(0), P.Source)});
    TypeId IndexType = typeOf(at(1));
    for (Path::Index Index : P.Indices)
      push(integer(Index.IsField ? Types.int32() : IndexType, Index.Value));
    return finish(record::GEP, typed(Types.pointerTo(P.Result, I.getType())));
  }

  Type *Origin = I.getSourceElementType();
  TypeId Source = Origin->isPointerTy() ? Types.leading(Have, Origin) : 0;
  if (!Source)
    Source =
        Types.origin(Have) == Origin ? Have : Types.refine(Origin, pointee());
  push({I.isInBounds(), Types.number(Source), address(at(0), Source)});
  for (uint32_t Index : Words.drop_front())
    push(any(Ref(Index)));
  TypeId Type =
      Types.resultOf(GEP, Source, [&](unsigned Index, unsigned Field) {
        B.Operands[B.Operands.size() - Words.size() + Index] =
            integer(Types.int32(), Field);
      });
  finish(record::GEP, typed(Type));
}
