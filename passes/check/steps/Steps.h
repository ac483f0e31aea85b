//===- Steps.h - The steps of a check, in their order -----------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_STEPS_STEPS_H
#define STRAIT_PASSES_CHECK_STEPS_STEPS_H

#include "Report.h"

namespace strait::check {

/// Signatures and names.
void checkDeclarations(Report &R);
/// The uses of each intrinsic.
void checkCalls(Report &R);
void checkOperands(Report &R);
void runVerifier(Report &R);
void askBackend(Report &R);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_STEPS_STEPS_H
