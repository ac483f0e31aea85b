//===- Obstacle.h - Why a loop is not narrowed ------------------*- C++ -*-===//

#ifndef STRAIT_PASSES_NARROW_FACTS_OBSTACLE_H
#define STRAIT_PASSES_NARROW_FACTS_OBSTACLE_H

#include "Operations.h"

#include "llvm/Support/Error.h"

namespace strait::narrow {

/// What keeps a loop wide, in the programmer's terms.
class Obstacle : public ErrorInfo<Obstacle> {
public:
  Obstacle(const Instruction *Where, const Twine &Reason)
      : Where(Where), Reason(Reason.str()) {}

  void log(raw_ostream &OS) const override { OS << Reason; }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }

  static inline char ID;
  const Instruction *Where;
  std::string Reason;
};

inline Error obstacle(const Instruction *Where, const Twine &Reason) {
  return make_error<Obstacle>(Where, Reason);
}

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_OBSTACLE_H
