//===- Masks.cpp - A loop body's branches as conditions -------------------===//

#include "Masks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm::PatternMatch;

namespace strait::narrow {

Node *Masks::both(Node *A, Node *B) {
  if (!A || !B)
    return A ? A : B;
  return G.select(A, B, G.constant(A, 0));
}

Node *Masks::either(Node *A, Node *B) {
  return A && B ? G.select(A, G.constant(A, -1), B) : nullptr;
}

Node *Masks::branchCondition(BasicBlock *From, BasicBlock *To) {
  if (From->getUniqueSuccessor())
    return nullptr;
  Instruction *Branch = From->getTerminator();
  auto *Switch = dyn_cast<SwitchInst>(Branch);
  // SimplifyCFG rotates a switch's value to make the cases dense, which would
  // keep it wide.
  Value *Tested = Branch->getOperand(0), *Unrotated;
  uint64_t Turn = 0;
  if (Switch && match(Tested, m_FShl(m_Value(Unrotated), m_Deferred(Unrotated),
                                     m_ConstantInt(Turn))))
    Tested = Unrotated;
  Node *Condition = Lift(Tested);
  G.Anchor = Branch;
  if (!Switch)
    return Branch->getSuccessor(0) == To ? Condition : negate(Condition);

  // The default is taken when no case leads elsewhere.
  bool IsDefault = Switch->getDefaultDest() == To;
  Node *Any = nullptr;
  for (const SwitchInst::CaseHandle &Case : Switch->cases())
    if ((Case.getCaseSuccessor() == To) != IsDefault) {
      Node *Equal = G.compare(
          CmpInst::ICMP_EQ, Condition,
          G.constant(Condition->Ty, Case.getCaseValue()->getValue().rotr(
                                        Turn % Condition->width())));
      Any = Any ? G.binary(Op::Or, Any, Equal) : Equal;
    }
  return IsDefault ? negate(Any) : Any;
}

Node *Masks::edge(BasicBlock *Top, BasicBlock *From, BasicBlock *To) {
  Node *Reached = between(Top, From);
  return both(Reached, branchCondition(From, To));
}

Node *Masks::between(BasicBlock *Top, BasicBlock *Block) {
  if (Block == Top || DT.dominates(Block, L.getLoopLatch()))
    return nullptr;
  if (auto Found = Cache.find({Top, Block}); Found != Cache.end())
    return Found->second;
  SmallSetVector<BasicBlock *, 4> Sources(from_range, predecessors(Block));
  Node *Mask = edge(Top, Sources.front(), Block);
  for (BasicBlock *From : drop_begin(Sources))
    Mask = either(Mask, edge(Top, From, Block));
  return Cache[{Top, Block}] = Mask;
}

Node *Masks::blend(PHINode &Phi, function_ref<Node *(Value *)> Choice) {
  BasicBlock *Block = Phi.getParent();
  BasicBlock *Top = DT.getNode(Block)->getIDom()->getBlock();
  // The commonest value needs no mask: it is what remains.
  Value *Common = *max_element(Phi.incoming_values(), [&](Value *A, Value *B) {
    return count(Phi.incoming_values(), A) < count(Phi.incoming_values(), B);
  });
  Node *Blend = Choice(Common);
  SmallPtrSet<BasicBlock *, 4> Seen;
  for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    if (V == Common || !Seen.insert(From).second)
      continue;
    Node *Taken = edge(Top, From, Block), *Chosen = Choice(V);
    G.Anchor = &Phi;
    Blend = Taken ? G.select(Taken, Chosen, Blend) : Chosen;
  }
  return Blend;
}

bool Masks::coverEveryPath(ArrayRef<BasicBlock *> Blocks) const {
  SmallPtrSet<BasicBlock *, 8> Seen(from_range, Blocks);
  SmallVector<BasicBlock *> Work = {L.getHeader()};
  while (!Work.empty()) {
    BasicBlock *Block = Work.pop_back_val();
    if (!Seen.insert(Block).second)
      continue;
    if (Block == L.getLoopLatch())
      return false;
    append_range(Work, successors(Block));
  }
  return true;
}

} // namespace strait::narrow
