//===- Rules.h - The rules that a signed shader keeps -----------*- C++ -*-===//
//
// Rules are named as in the DXIL specification and in DXC's validator.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_DXIL_RULES_H
#define STRAIT_WRITER_DXIL_RULES_H

#include "Operations.h"
#include "Requirements.h"
#include "Shader.h"

namespace strait::dxil {

class Pointees;

class Violations {
public:
  explicit Violations(const llvm::Module &M) : M(M) {}

  /// \p Where is an instruction, a function, or null for the whole module.
  void add(const llvm::Value *Where, llvm::StringRef Rule,
           const llvm::Twine &What);
  void require(bool Holds, const llvm::Value *Where, const char *Rule,
               const llvm::Twine &What) {
    if (!Holds)
      add(Where, Rule, What);
  }
  void requireRange(uint64_t Value, uint64_t Least, uint64_t Most,
                    const llvm::Value *Where, const char *Rule,
                    const llvm::Twine &What);
  bool empty() const { return Found.empty(); }
  /// One strait::Refusal for each.
  llvm::Error take();

private:
  const llvm::Module &M;
  const llvm::Value *Last = nullptr; ///< One fault of an instruction is enough.
  std::vector<std::unique_ptr<llvm::ErrorInfoBase>> Found;
};

/// What the rules look at.
struct Subject {
  const llvm::Module &M;
  const Shader &S;
  const Requirements &Needed;
  const Pointees &Types;
};

/// The component types that are read as a half or a float.
constexpr uint32_t Floats =
    maskOf(ElementType::F16, ElementType::F32, ElementType::SNormF16,
           ElementType::UNormF16, ElementType::SNormF32, ElementType::UNormF32);

/// Entry points, their signatures, and resources.
void checkInterface(const Subject &Checked, Violations &Out);
void checkSignatures(const Subject &Checked, const Entry &E, Violations &Out);
/// Globals, functions, control flow and instructions.
void checkCode(const Subject &Checked, Violations &Out);
/// A call of linear algebra whose declaration and constants are in order.
void checkMatrices(const OpCall &Call, const Shader &S, Violations &Out);

/// The calls of operations, which it must be shown in one function at a time.
class OperationRules {
public:
  OperationRules(const Subject &Checked, Violations &Out)
      : S(Checked.S), Types(Checked.Types), Out(Out) {}

  void check(const OpCall &Call);
  void finish(const llvm::Function &F);

private:
  void checkAvailable(const OpCall &Call, const Entry *Owner);
  void checkHandles(const OpCall &Call);
  void checkResourceUse(const OpCall &Call);
  void checkSignatureUse(const OpCall &Call, const Entry *Owner);
  void checkBarrier(const OpCall &Call, const Entry *Owner);
  void checkSpecial(const OpCall &Call, const Entry *Owner);
  void checkOrder(const llvm::Function &F, const Entry &E);

  const Shader &S;
  const Pointees &Types;
  Violations &Out;
  /// For each pair that suits, the arguments that must be constants.
  llvm::DenseMap<std::pair<const llvm::Function *, const OpInfo *>,
                 std::optional<uint32_t>>
      Declarations;
  llvm::SmallDenseMap<const Resource *, uint64_t> CounterSteps;
  // Of the current function.
  llvm::SmallDenseMap<const Element *, unsigned, 16> WrittenColumns;
  llvm::SmallVector<OpCall> Ordered;
};

/// One bit for each argument of a call.
struct OperandRoles {
  uint32_t Needed = 0; ///< May not be undef.
  uint32_t Unused = 0; ///< Must be undef.
};

OperandRoles operandRoles(const OpCall &Call, const Shader &S);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_RULES_H
