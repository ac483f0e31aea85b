//===- Remedy.h - Find what would make a call compile -----------*- C++ -*-===//

#ifndef STRAIT_PASSES_CHECK_BACKEND_REMEDY_H
#define STRAIT_PASSES_CHECK_BACKEND_REMEDY_H

#include "Lab.h"

namespace strait::check {

/// A call that has been found guilty.
struct Culprit {
  llvm::CallBase &Call;
  /// An experiment in which it is the only cause of Symptom.
  Experiment Trial;
  Outcome Symptom;
  bool FailsAsProbe;
};

Finding findRemedy(const Lab &Bench, const Culprit &Case);

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_BACKEND_REMEDY_H
