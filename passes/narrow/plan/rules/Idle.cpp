//===- Idle.cpp - The rule for operations with no effect ------------------===//

#include "Rules.h"

namespace strait::narrow {

static CmpInst::Predicate keepsFirstWhen(Op MinMax) {
  switch (MinMax) {
  case Op::UMin:
    return CmpInst::ICMP_ULE;
  case Op::UMax:
    return CmpInst::ICMP_UGE;
  case Op::SMin:
    return CmpInst::ICMP_SLE;
  default:
    return CmpInst::ICMP_SGE;
  }
}

/// Removes what the ranges show to have no effect.
Node *dropIdleOperation(const Site &At) {
  auto &[G, S, N, Used] = At;
  if (!N.isInteger() || N.Operands.empty())
    return nullptr;
  if (const APInt *Only = N.Range.getSingleElement())
    return G.constant(N.Ty, *Only);

  Node *A = N.Operands.front(), *B = N.Operands.back();
  if (isMinMax(N.Kind)) {
    if (A->Range.icmp(keepsFirstWhen(N.Kind), B->Range))
      return A;
    return B->Range.icmp(keepsFirstWhen(N.Kind), A->Range) ? B : nullptr;
  }
  auto Plain = [&](Op Kind, ConstantRange::OverflowResult Overflow) {
    return Overflow == ConstantRange::OverflowResult::NeverOverflows
               ? G.binary(Kind, A, B)
               : nullptr;
  };
  switch (N.Kind) {
  case Op::Select:
    return A->constant() ? N.Operands[A->constant()->isOne() ? 1 : 2] : nullptr;
  case Op::Abs:
    return A->Range.isAllNonNegative() ? A : nullptr;
  case Op::UAddSat:
    return Plain(Op::Add, A->Range.unsignedAddMayOverflow(B->Range));
  case Op::SAddSat:
    return Plain(Op::Add, A->Range.signedAddMayOverflow(B->Range));
  case Op::SSubSat:
    return Plain(Op::Sub, A->Range.signedSubMayOverflow(B->Range));
  default:
    return nullptr;
  }
}

} // namespace strait::narrow
