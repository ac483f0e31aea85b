//===- Variables.h - Debug records as calls ---------------------*- C++ -*-===//
//
// A location that the format cannot express, or that its back end is known to
// misread, becomes "optimised out". It is never left out: the debugger would
// then go on showing the variable's previous value.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_LOWERING_VARIABLES_H
#define STRAIT_WRITER_LOWERING_VARIABLES_H

#include "writer/formats/Refusals.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace strait::writer {

struct DebugCall {
  enum Kind : uint8_t { Declare, Value, Label, NumKinds } Callee;
  const llvm::DINode *Subject; ///< The variable or label.
  const llvm::DIExpression *Expression = nullptr;
  const llvm::Metadata *Location = nullptr; ///< A value, or a list of them.
};

class Variables {
public:
  Variables(Format Target, Refusals &Refused)
      : Target(Target), Refused(Refused) {}

  void enterFunction(const llvm::Function &F);
  std::optional<DebugCall> translate(const llvm::DbgRecord &Record);

private:
  using Instance = std::pair<const llvm::DINode *, const llvm::DILocation *>;
  /// An alloca that holds a variable whose assignments are tracked.
  struct Home {
    const llvm::DbgVariableRecord *Record;
    bool IsAlwaysCurrent = true;
  };

  bool canHold(const llvm::Metadata *Location);
  std::optional<DebugCall> declare(const llvm::DbgVariableRecord &Record,
                                   const llvm::Metadata *Address,
                                   const llvm::DIExpression *Expression);
  std::optional<DebugCall> value(const llvm::DbgVariableRecord &Record);
  DebugCall optimisedOut(const llvm::DbgVariableRecord &Record);
  const llvm::DIExpression *fragmentOf(const llvm::DbgVariableRecord &Record);

  Format Target;
  Refusals &Refused;
  llvm::DenseMap<Instance, llvm::SmallVector<Home, 1>> Homes;
  const llvm::DIExpression *Empty = nullptr;
  const llvm::Metadata *Undef = nullptr;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_LOWERING_VARIABLES_H
