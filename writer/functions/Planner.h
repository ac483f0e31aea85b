//===- Planner.h - Turns a tape into well-typed records ---------*- C++ -*-===//
//
// A pointer is cast just after its definition, so that the cast dominates every
// use and all uses at that type share it.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_FUNCTIONS_PLANNER_H
#define STRAIT_WRITER_FUNCTIONS_PLANNER_H

#include "writer/functions/Body.h"

#include "llvm/IR/Instructions.h"

namespace strait::writer {

class Planner {
public:
  explicit Planner(Tables &T) : T(T), Types(T.Types), Constants(T.Constants) {}

  /// The result is valid until the next call.
  Body &plan(const Tape &Source);
  /// Fetches what plan() needs first.
  void prefetch(const Tape &Source) const;

private:
  /// An instruction that is added before the step Anchor: a cast of From, or
  /// if that is 0, the stack slot that freezes values of the type it points to.
  struct Added {
    Slot From, Result;
    uint32_t Anchor;
    uint32_t NextOfValue; ///< One more than an index, or 0.
  };
  struct StepState {
    uint32_t FirstCast = 0; ///< As Added::NextOfValue.
    uint32_t Metadata = 0;  ///< One more than its number, or 0.
  };

  // Operands. Index is a position in the current entry.
  Ref at(unsigned Index) const { return Ref(Words[Index]); }
  TypeId typeOf(Ref R) {
    return R.kind() == Ref::Local ? B.typeOf(R.index() + 1, Types)
                                  : Constants.typeOf(R.index());
  }
  /// An operand with whatever type it has.
  Operand any(Ref R, Operand::Mode How = Operand::Typed) {
    if (R.kind() == Ref::Local)
      return {0, R.index() + 1, How};
    return {Constants.number(R.index()), 0, How};
  }
  /// An operand whose type must be \p Wanted, which differs only in pointees.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Operand as(Ref R, TypeId Wanted,
                                          Operand::Mode How = Operand::Typed) {
    if (R.kind() != Ref::Local)
      return {Constants.number(Constants.as(R.index(), Wanted)), 0, How};
    Slot S = R.index() + 1;
    bool Fits = B.Values[S].Type == Wanted || !Types.isCastable(Wanted);
    return {0, Fits ? S : castTo(R.index(), Wanted), How};
  }
  /// A pointer, or a vector of them, that must point to \p Pointee.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Operand address(Ref R, TypeId Pointee) {
    TypeId Have = typeOf(R);
    return as(R, Types.pointee(Have) == Pointee
                     ? Have
                     : Types.pointerTo(Pointee, Types.origin(Have)));
  }
  /// The form of \p Accessed that \p Address leads to without a bitcast, or 0.
  LLVM_ATTRIBUTE_ALWAYS_INLINE TypeId accessedType(Ref Address,
                                                   llvm::Type *Accessed) {
    return Types.leading(Types.pointee(typeOf(Address)), Accessed);
  }
  Operand integer(TypeId Type, int64_t Value) {
    return any(Ref(Ref::Constant, Constants.integer(Type, Value)));
  }
  Operand constant(const llvm::Constant *C,
                   Operand::Mode How = Operand::Typed) {
    return any(Ref(Ref::Constant, Constants.get(C)), How);
  }
  uint32_t block(const llvm::BasicBlock *Block) const {
    llvm::ArrayRef<uint32_t> Positions = B.Source->Positions;
    return Positions.empty() ? Block->getNumber()
                             : Positions[Block->getNumber()];
  }
  uint32_t metadata(Ref R);
  Slot castTo(uint32_t Index, TypeId Wanted);
  uint32_t anchorAfter(uint32_t Index) const;
  Slot newSlot(TypeId Type) {
    B.Values.push_back({Type});
    return B.Values.size() - 1;
  }

  // Records.
  void push(Operand O) { *extend(B.Operands, 1) = O; }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void push(std::initializer_list<Operand> All) {
    Operand *Place = extend(B.Operands, All.size());
    for (Operand O : All)
      *Place++ = O;
  }
  /// Ends a record with the operands that were pushed since the last.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void finish(Form How, Slot Defines,
                                           bool IsInstruction = true) {
    uint32_t First = std::exchange(FirstOperand, B.Operands.size());
    *extend(B.Records, 1) = {First, FirstOperand - First, Defines, 0, 0,
                             How,   IsInstruction};
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void add(Form How, Slot Defines,
                                        std::initializer_list<Operand> All) {
    push(All);
    finish(How, Defines);
  }
  Slot self() const { return Current + 1; }
  /// Gives the current instruction its type.
  Slot typed(TypeId Type) {
    B.Values[self()].Type = Type;
    return self();
  }
  Term pointee() const { return B.Source->Steps[Current].Pointee; }
  /// The current instruction's type, with the pointee inferred for it.
  TypeId inferredType(const llvm::Instruction &I) {
    return Types.withPointee(I.getType(), pointee());
  }
  bool has(Since First) const { return T.has(First); }

  void planEntries();
  void planAdded();
  void planAddedCast(const Added &A);
  void planInstruction(const llvm::Instruction &I);
  void planTerminator(const llvm::Instruction &I);
  void planVector(const llvm::Instruction &I);
  void planPad(const llvm::Instruction &I);
  void planCompare(const llvm::CmpInst &I);
  void planMerge(const llvm::Instruction &I);
  void planAggregate(const llvm::Instruction &I);
  void planNegation(const llvm::Instruction &I);
  void planFreeze(const llvm::Instruction &I);
  void finishWithFlags(const llvm::Instruction &I, Since First, Form Plain,
                       Slot Defines);

  // In PlanMemory.cpp.
  void pushAtomic(llvm::AtomicOrdering Order, llvm::SyncScope::ID Scope);
  static unsigned allocaFlags(llvm::MaybeAlign Alignment, bool IsInAlloca,
                              bool IsSwiftError);
  void planAlloca(const llvm::AllocaInst &I);
  void planLoad(const llvm::LoadInst &I);
  void planStore(const llvm::StoreInst &I);
  void planCmpXchg(const llvm::AtomicCmpXchgInst &I);
  void planRMW(const llvm::AtomicRMWInst &I);
  void planGEP(const llvm::GetElementPtrInst &I);

  // In PlanCalls.cpp.
  TypeId signatureFor(const llvm::CallBase &Call);
  TypeId demandedType(const llvm::CallBase &Call, unsigned Argument);
  void pushArguments(TypeId Signature, const llvm::CallBase *Call,
                     unsigned NumArguments);
  unsigned planBundles(const llvm::CallBase &Call);
  bool pushCallFlags(const llvm::CallInst *Call);
  void planCallBr(const llvm::CallBrInst &Jump);
  void planCall(const llvm::Instruction &I, bool IsOld);
  void planDebugCall(bool HasList);

  Tables &T;
  TypeTable &Types;
  ConstantTable &Constants;
  Body B;
  llvm::SmallVector<StepState, 0> States;
  llvm::SmallVector<Added, 0> Additions;
  llvm::SmallDenseMap<TypeId, Slot> FreezeSlots;
  llvm::ArrayRef<uint32_t> Words; ///< The current entry's operands.
  uint32_t Current = 0, FirstOperand = 0;
  TypeId Result = 0;
  /// The step before which the operand being planned is needed.
  uint32_t UsedAt = 0;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_FUNCTIONS_PLANNER_H
