//===- Planner.cpp - Turns a tape into well-typed records -----------------===//

#include "writer/functions/Planner.h"

#include "writer/records/Opcodes.h"

#include <bit>

using namespace llvm;
using namespace llvm::bitc;
using namespace strait::writer;

using enum Operand::Mode;

uint32_t Planner::anchorAfter(uint32_t Index) const {
  const Tape &Source = *B.Source;
  const auto *I = dyn_cast<Instruction>(Source.Steps[Index].Source);
  if (!I)
    return Source.Blocks.front().FirstFree;
  if (I->isTerminator())
    return Source.Blocks[block(I->getSuccessor(0))].FirstFree;
  if (!isa<PHINode>(I))
    return Index + 1;
  uint32_t FirstFree = Source.Blocks[block(I->getParent())].FirstFree;
  return FirstFree == BlockSteps::NoRoom ? UsedAt : FirstFree;
}

/// The value may not be planned yet. If it then gets the type wanted here, the
/// cast is never written.
Slot Planner::castTo(uint32_t Index, TypeId Wanted) {
  // Searching only the latest keeps this linear. A phi that lists a block twice
  // needs the same cast twice, and does find it.
  constexpr unsigned MostSearched = 16;
  uint32_t Anchor = anchorAfter(Index), &First = States[Index].FirstCast;
  uint32_t Link = First;
  for (unsigned Tries = 0; Link && Tries != MostSearched; ++Tries) {
    const Added &A = Additions[Link - 1];
    if (B.Values[A.Result].Type == Wanted && A.Anchor == Anchor)
      return A.Result;
    Link = A.NextOfValue;
  }
  Additions.push_back({Index + 1, newSlot(Wanted), Anchor, First});
  First = Additions.size();
  return Additions.back().Result;
}

void Planner::planAddedCast(const Added &A) {
  TypeId From = B.typeOf(A.From, Types), To = B.Values[A.Result].Type;
  Operand Source(0, A.From, Typed);
  // Only a bitcast may stand between a musttail call and its return.
  const auto *Call = dyn_cast<CallInst>(B.Source->Steps[A.From - 1].Source);
  unsigned NumZeros =
      Types.origin(To)->isPointerTy() && !(Call && Call->isMustTailCall())
          ? Types.numZerosBetween(Types.pointee(From), Types.pointee(To))
          : 0;
  if (!NumZeros)
    return add(record::Cast, A.Result,
               {Source, Types.number(To), CAST_BITCAST});
  push({false, Types.number(Types.pointee(From)), Source});
  B.Operands.append(NumZeros, integer(Types.int32(), 0));
  finish(record::GEP, A.Result);
}

void Planner::planAdded() {
  B.NumInOrder = B.Records.size();
  for (const Added &A : reverse(Additions)) {
    TypeId Type = B.Values[A.Result].Type;
    if (!A.From) {
      add(record::Alloca, A.Result,
          {Types.number(Types.pointee(Type)), Types.number(Types.int32()),
           integer(Types.int32(), 1).as(Absolute),
           allocaFlags({}, false, false)});
    } else if (B.typeOf(A.From, Types) != Type) {
      planAddedCast(A);
    } else {
      B.Aliases.emplace_back(A.Result, A.From);
      continue;
    }
    B.Records.back().Inserted = std::exchange(
        B.Records[B.FirstRecords[A.Anchor]].Inserted, B.Records.size() - 1);
  }
}

void Planner::finishWithFlags(const Instruction &I, Since First, Form Plain,
                              Slot Defines) {
  unsigned Flags =
      I.getRawSubclassOptionalData() && has(First) && isa<FPMathOperator>(I)
          ? fastMathFlags(I.getFastMathFlags(), T.Target)
          : 0;
  if (!Flags)
    return finish(Plain, Defines);
  push(Flags);
  finish(static_cast<FunctionCodes>(Plain.Code), Defines);
}

void Planner::planCompare(const CmpInst &I) {
  if (I.getOperand(0)->getType()->isPtrOrPtrVectorTy()) {
    // A constant can take any type at no cost.
    TypeId Type = typeOf(at(at(0).kind() == Ref::Constant));
    push({as(at(0), Type), as(at(1), Type, Relative)});
  } else {
    push({any(at(0)), any(at(1), Relative)});
  }
  push(I.getPredicate());
  finishWithFlags(I, V3, record::Compare, self());
}

void Planner::planMerge(const Instruction &I) {
  TypeId Type = inferredType(I);
  typed(Type);
  if (isa<SelectInst>(I)) {
    push({as(at(1), Type), as(at(2), Type, Relative), any(at(0))});
    return finishWithFlags(I, feature::FastMathOnMerges, record::Select,
                           self());
  }
  push(Types.number(Type));
  unsigned Count = Words.size() / 2;
  for (unsigned Index = 0; Index != Count; ++Index) {
    uint32_t From = Words[Count + Index];
    UsedAt = B.Source->Blocks[From].Terminator;
    push({as(at(Index), Type, Signed), From});
  }
  finishWithFlags(I, feature::FastMathOnMerges, record::Phi, self());
}

void Planner::planAggregate(const Instruction &I) {
  const auto *Insert = dyn_cast<InsertValueInst>(&I);
  ArrayRef<unsigned> Indices =
      Insert ? Insert->getIndices() : cast<ExtractValueInst>(I).getIndices();
  TypeId Part = Types.of(I.getOperand(0)->getType());
  SmallVector<Operand> Positions;
  for (unsigned Index : Indices) {
    Positions.push_back(Types.position(Part, Index));
    Part = Types.element(Part, Index);
  }
  push(any(at(0)));
  if (Insert)
    push(as(at(1), Part));
  append_range(B.Operands, Positions);
  if (Insert)
    return finish(FUNC_CODE_INST_INSERTVAL, self());
  finish(record::ExtractValue, typed(Part));
}

void Planner::planVector(const Instruction &I) {
  TypeId Vector = typeOf(at(0)), Element = Types.element(Vector, 0);
  push(as(at(0), Vector));
  if (isa<ExtractElementInst>(I))
    return add(FUNC_CODE_INST_EXTRACTELT, typed(Element), {any(at(1))});
  if (isa<InsertElementInst>(I))
    return add(FUNC_CODE_INST_INSERTELT, typed(Vector),
               {as(at(1), Element, Relative), any(at(2))});
  add(FUNC_CODE_INST_SHUFFLEVEC, typed(Types.compose(I.getType(), Element)),
      {as(at(1), Vector, Relative),
       constant(cast<ShuffleVectorInst>(I).getShuffleMaskForBitcode())});
}

/// Old back ends know a subtraction from -0.0 as a flip of the sign.
void Planner::planNegation(const Instruction &I) {
  if (has(feature::FNeg)) {
    push({any(at(0)), UNOP_FNEG});
    return finishWithFlags(I, V3, FUNC_CODE_INST_UNOP, self());
  }
  push({constant(ConstantFP::getNegativeZero(I.getType())),
        any(at(0), Relative), BINOP_SUB});
  finishWithFlags(I, V3, record::Binary, self());
}

/// A volatile load gives one value, of which no optimiser knows anything.
void Planner::planFreeze(const Instruction &I) {
  TypeId Type = typeOf(at(0));
  Operand V = as(at(0), Type);
  if (has(feature::Freeze))
    return add(FUNC_CODE_INST_FREEZE, typed(Type), {V});

  // A back end may drop the store of undef, and then trusts the padding bits.
  unsigned Width = I.getType()->getScalarSizeInBits();
  TypeId Stored = Type;
  if (I.getType()->isIntOrIntVectorTy() &&
      (Width < 8 || !isPowerOf2_32(Width))) {
    Stored = Types.of(I.getType()->getWithNewBitWidth(
        std::max<unsigned>(8, PowerOf2Ceil(Width))));
    Slot Wide = newSlot(Stored);
    add(record::Cast, Wide, {V, Types.number(Stored), CAST_ZEXT});
    V = {0, Wide, Typed};
  }
  Slot &Memory = FreezeSlots[Stored];
  if (!Memory) {
    unsigned Space = has(feature::AllocaAddressSpace.First)
                         ? T.M.getDataLayout().getAllocaAddrSpace()
                         : 0;
    Memory = newSlot(
        Types.pointerTo(Stored, PointerType::get(I.getContext(), Space)));
    Additions.push_back({0, Memory, B.Source->Blocks.front().FirstFree, 0});
  }
  Operand Address(0, Memory, Typed);
  Slot Loaded = Stored == Type ? typed(Type) : newSlot(Stored);
  add(record::Store, 0, {Address, V, 0, true});
  add(record::Load, Loaded, {Address, Types.number(Stored), 0, true});
  if (Stored != Type)
    add(record::Cast, self(),
        {{0, Loaded, Typed}, Types.number(Type), CAST_TRUNC});
}

void Planner::planPad(const Instruction &I) {
  if (const auto *Pad = dyn_cast<LandingPadInst>(&I)) {
    push({Types.number(I.getType()), Pad->isCleanup(), Pad->getNumClauses()});
    for (unsigned Index = 0; Index != Pad->getNumClauses(); ++Index)
      push({Pad->isFilter(Index),
            as(at(Index), Types.of(Pad->getClause(Index)->getType()))});
    return finish(FUNC_CODE_INST_LANDINGPAD, typed(Types.of(I.getType())));
  }
  unsigned NumArguments = Words.size() - 1;
  push({any(at(NumArguments), Relative), NumArguments});
  for (unsigned Index = 0; Index != NumArguments; ++Index)
    push(any(at(Index)));
  finish(isa<CatchPadInst>(I) ? FUNC_CODE_INST_CATCHPAD
                              : FUNC_CODE_INST_CLEANUPPAD,
         self());
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
Planner::planTerminator(const Instruction &I) {
  auto PushBlocks = [&](ArrayRef<uint32_t> Blocks) {
    for (uint32_t Block : Blocks)
      push(Ref(Block).index());
  };
  switch (I.getOpcode()) {
  case Instruction::Br:
    if (Words.size() == 1)
      return add(record::Jump, 0, {at(0).index()});
    return add(record::Branch, 0,
               {at(2).index(), at(1).index(), any(at(0), Relative)});
  case Instruction::Ret:
    if (!Words.empty())
      push(as(at(0), Result));
    return finish(record::Return, 0);
  case Instruction::Unreachable:
    return finish(record::Unreachable, 0);
  case Instruction::Switch:
    push({Types.number(typeOf(at(0))), any(at(0), Relative), at(1).index()});
    for (auto Case : cast<SwitchInst>(I).cases())
      push({constant(Case.getCaseValue(), Absolute),
            block(Case.getCaseSuccessor())});
    return finish(FUNC_CODE_INST_SWITCH, 0);
  case Instruction::IndirectBr: {
    TypeId Type = Types.of(I.getOperand(0)->getType());
    push({Types.number(Type), as(at(0), Type, Relative)});
    PushBlocks(Words.drop_front());
    return finish(FUNC_CODE_INST_INDIRECTBR, 0);
  }
  case Instruction::Resume:
    return add(FUNC_CODE_INST_RESUME, 0,
               {as(at(0), Types.of(I.getOperand(0)->getType()))});
  case Instruction::CatchRet:
  case Instruction::CleanupRet:
    push(any(at(0), Relative));
    PushBlocks(Words.drop_front());
    return finish(isa<CatchReturnInst>(I) ? FUNC_CODE_INST_CATCHRET
                                          : FUNC_CODE_INST_CLEANUPRET,
                  0);
  case Instruction::CatchSwitch: {
    const auto &Switch = cast<CatchSwitchInst>(I);
    push({any(at(0), Relative), Switch.getNumHandlers()});
    PushBlocks(Words.take_back(Switch.getNumHandlers()));
    PushBlocks(Words.slice(1, Switch.hasUnwindDest()));
    return finish(FUNC_CODE_INST_CATCHSWITCH, self());
  }
  default:
    return planCall(I, /*IsOld=*/false);
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
Planner::planInstruction(const Instruction &I) {
  switch (I.getOpcode()) {
#define HANDLE_TERM_INST(Number, Opcode, Class) case Instruction::Opcode:
#include "llvm/IR/Instruction.def"
    return planTerminator(I);
#define HANDLE_BINARY_INST(Number, Opcode, Class) case Instruction::Opcode:
#include "llvm/IR/Instruction.def"
    push({any(at(0)), any(at(1), Relative), operationCode(I.getOpcode())});
    if (unsigned Flags = binaryFlags(I, T.Target))
      return add(record::BinaryFlags, self(), {Flags});
    return finish(record::Binary, self());
#define HANDLE_CAST_INST(Number, Opcode, Class) case Instruction::Opcode:
#include "llvm/IR/Instruction.def"
    {
      TypeId Type = inferredType(I);
      return add(
          record::Cast, typed(Type),
          {any(at(0)), Types.number(Type), operationCode(I.getOpcode())});
    }
  case Instruction::Alloca:
    return planAlloca(cast<AllocaInst>(I));
  case Instruction::Load:
    return planLoad(cast<LoadInst>(I));
  case Instruction::Store:
    return planStore(cast<StoreInst>(I));
  case Instruction::GetElementPtr:
    return planGEP(cast<GetElementPtrInst>(I));
  case Instruction::AtomicCmpXchg:
    return planCmpXchg(cast<AtomicCmpXchgInst>(I));
  case Instruction::AtomicRMW:
    return planRMW(cast<AtomicRMWInst>(I));
  case Instruction::Fence:
    pushAtomic(cast<FenceInst>(I).getOrdering(),
               cast<FenceInst>(I).getSyncScopeID());
    return finish(FUNC_CODE_INST_FENCE, 0);
  case Instruction::Call:
    return planCall(I, /*IsOld=*/false);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return planCompare(cast<CmpInst>(I));
  case Instruction::PHI:
  case Instruction::Select:
    return planMerge(I);
  case Instruction::ExtractValue:
  case Instruction::InsertValue:
    return planAggregate(I);
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
  case Instruction::ShuffleVector:
    return planVector(I);
  case Instruction::FNeg:
    return planNegation(I);
  case Instruction::Freeze:
    return planFreeze(I);
  case Instruction::VAArg: {
    TypeId List = typeOf(at(0)), Type = inferredType(I);
    return add(
        FUNC_CODE_INST_VAARG, typed(Type),
        {Types.number(List), as(at(0), List, Relative), Types.number(Type)});
  }
  case Instruction::LandingPad:
  case Instruction::CatchPad:
  case Instruction::CleanupPad:
    return planPad(I);
  default:
    llvm_unreachable("an opcode that no parser or reader produces");
  }
}

/// How many steps ahead of the current one the IR is fetched.
static constexpr unsigned Ahead = 8;

void Planner::prefetch(const Tape &Source) const {
  for (const Step &S : Source.Steps.take_front(Ahead))
    prefetchAround(S.Source);
}

void Planner::planEntries() {
  ArrayRef<Step> Steps = B.Source->Steps;
  const uint32_t *Next = B.Source->Words.begin();
  while (Current != Steps.size()) {
    auto E = std::bit_cast<Entry>(*Next++);
    Words = {Next, E.NumOperands};
    Next = Words.end();
    UsedAt = Current;
    const Step &Soon =
        Steps[std::min<size_t>(Current + Ahead, Steps.size() - 1)];
    T.Inferred.prefetch(Soon.Pointee);
    prefetchAround(Soon.Source);

    const auto &I = cast<Instruction>(*Steps[Current].Source);
    if (E.What == Entry::Instruction)
      planInstruction(I);
    else if (E.What == Entry::OldCall)
      planCall(I, /*IsOld=*/true);
    else if (E.What != Entry::Omitted)
      planDebugCall(E.What == Entry::DebugListCall);

    if (E.Where == Entry::NewLocation) {
      push({Next[0], Next[1], T.Metadata.numberOrNull(MetadataId(Next[2])),
            T.Metadata.numberOrNull(MetadataId(Next[3]))});
      finish(record::Location, 0, /*IsInstruction=*/false);
      Next += Entry::LocationSize;
    } else if (E.Where == Entry::SameLocation) {
      finish(record::SameLocation, 0, /*IsInstruction=*/false);
    }
    if (E.What < Entry::DebugCall)
      B.FirstRecords[++Current] = B.Records.size();
  }
}

Body &Planner::plan(const Tape &Source) {
  B.Source = &Source;
  B.Records.clear();
  B.Operands.clear();
  B.Aliases.clear();
  B.Metadata.clear();
  B.FirstRecords.resize_for_overwrite(Source.Steps.size() + 1);
  B.Values.assign(Source.Steps.size() + 1, {});
  States.assign(Source.Steps.size(), {});
  Additions.clear();
  FreezeSlots.clear();
  FirstOperand = 0;

  ArrayRef<TypeId> Signature =
      Types.parts(Types.pointee(Constants.typeOf(Source.Self)));
  Result = Signature.front();
  Current = Signature.size() - 1;
  B.FirstRecords[Current] = 0;
  Constants.enterFunction(Current);
  for (Slot S = 1; S <= Current; ++S)
    B.Values[S] = {Signature[S], Constants.nextNumber() - Current + S - 1};
  planEntries();
  planAdded();
  return B;
}
