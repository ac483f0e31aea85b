//===- Invariants.cpp - What a plan computes ahead of its loop ------------===//

#include "Invariants.h"
#include "Emit.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace strait::narrow {

Value *Invariants::emit(IRBuilderBase &B, const Node &N) {
  Value *&V = Values[N.Number];
  if (V)
    return V;
  if (N.Kind == Op::Input || N.Kind == Op::Load)
    return V = stabilise(B, N, N.Source ? N.Source : Load(N));
  SmallVector<Value *, 3> Operands = map_to_vector<3>(
      N.Operands, [&](const Node *Operand) { return emit(B, *Operand); });
  return V = emitOperation(B, T, N, N.Ty, Operands);
}

Value *Invariants::emitGuards(IRBuilderBase &B) {
  Value *Pass = B.getTrue();
  for (const Node &N : G) {
    if (N.Kind != Op::Guard)
      continue;
    CmpInst::Predicate Predicate;
    APInt Limit, Offset;
    N.Range.getEquivalentICmp(Predicate, Limit, Offset);
    Value *V = emit(B, N);
    if (!Offset.isZero())
      V = B.CreateAdd(V, B.getInt(Offset));
    Pass = both(B, Pass, B.CreateICmp(Predicate, V, B.getInt(Limit)));
  }
  return Pass;
}

void Invariants::emitRest(IRBuilderBase &B) {
  for (const Node *N : G.liveNodes())
    if (N->isInvariant())
      emit(B, *N);
}

} // namespace strait::narrow
