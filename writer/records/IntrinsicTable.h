//===- IntrinsicTable.h - The old forms of intrinsics -----------*- C++ -*-===//
//
// An old name or signature would not verify in LLVM 22, so the module keeps its
// calls. The old declarations live in a module of their own, and the calls are
// redirected to them as they are written.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_RECORDS_INTRINSICTABLE_H
#define STRAIT_WRITER_RECORDS_INTRINSICTABLE_H

#include "writer/formats/IntrinsicForms.h"
#include "writer/lowering/Variables.h"
#include "writer/records/ConstantTable.h"

#include "llvm/IR/Instructions.h"

namespace strait::writer {

class IntrinsicTable {
public:
  struct Callee {
    llvm::Function *Declaration;
    ConstantId Id;
    llvm::StringRef Operands; ///< As in IntrinsicForm.
    bool TellsPointees;       ///< It has a pointer to something other than i8.
  };
  /// A callee's index, or one of these.
  enum Choice : uint32_t { Ordinary, Omit, FirstCallee };

  IntrinsicTable(const llvm::Module &M, Format Target, StatedTypes &Stated,
                 ConstantTable &Constants)
      : M(M), Target(Target), Stated(Stated), Constants(Constants) {}

  /// The old callee of \p I, for which the legalizer has said CallOld.
  Choice choose(const llvm::Instruction &I);
  const Callee &callee(Choice C) const { return Callees[C - FirstCallee]; }
  ConstantId debugCallee(DebugCall::Kind Kind);

  /// The functions to write: the module's, with old forms for its intrinsics.
  std::vector<const llvm::Function *> functions(Refusals &Refused) const;

private:
  llvm::Module &scratch();
  Choice declare(const llvm::AtomicRMWInst &RMW);
  Choice declare(const llvm::CallBase &Call, const llvm::Function &F,
                 const IntrinsicForm &Form);
  Choice declare(const llvm::Twine &Name, llvm::Type *Typed,
                 llvm::AttributeList Attributes, llvm::StringRef Operands,
                 const llvm::Function *Original);

  const llvm::Module &M;
  Format Target;
  StatedTypes &Stated;
  ConstantTable &Constants;
  std::unique_ptr<llvm::Module> Old;
  llvm::SmallVector<Callee, 0> Callees;
  llvm::DenseMap<const llvm::Function *, Choice> Declared;
  llvm::DenseMap<const llvm::Function *,
                 llvm::SmallVector<const llvm::Function *, 1>>
      Replacements;
  std::array<Choice, DebugCall::NumKinds> DebugCallees = {};
};

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_INTRINSICTABLE_H
