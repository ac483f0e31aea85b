//===- Operations.h - The dx.op operations ----------------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_OPERATIONS_H
#define STRAIT_WRITER_DXIL_MODEL_OPERATIONS_H

#include "strait/DXILBuilder.h"
#include "writer/dxil/model/Shader.h"

#include "llvm/IR/Instructions.h"

#include <optional>

namespace strait::dxil {

enum class Effect : uint8_t { None, Reads, Any, Arguments, Fence, NoReturn };

namespace trait {
enum : uint8_t {
  Wave = 1,       ///< Sees which lanes are active.
  Derivative = 2, ///< Reads the other lanes of its quad.
  Sampling = 4,
  Feedback = 8,
  Unique = 16,     ///< Drivers or the validator expect to find one call.
  Translated = 32, ///< In a library, linking can lower it to shader model 6.0.
  Handle = 64,     ///< Makes a handle from its arguments alone.
};
} // namespace trait

/// A run of opcodes that differ in nothing but what they compute.
struct OpInfo {
  uint32_t First, Last;
  llvm::StringLiteral Class;
  llvm::StringLiteral Signature; ///< See Operations.def.
  llvm::StringLiteral Overloads;
  Effect Memory;
  uint32_t Stages = AllStages;
  uint8_t Minor = 0; ///< Of the first shader model that has it.
  uint8_t Traits = 0;

  bool takesAnyStruct() const { return Overloads == "s"; }
  bool isLinearAlgebra() const { return Overloads == "?"; }
};

/// The name of a matrix's struct goes on with its shape.
constexpr llvm::StringLiteral MatrixPrefix = "dx.types.LinAlgMatrix";

const OpInfo *findOp(Op Opcode);
bool isOperation(const llvm::Function &F);

/// A call of a dx.op function with a known opcode.
struct OpCall {
  llvm::CallInst *Call = nullptr;
  const OpInfo *Info = nullptr;
  Op Opcode = Op(~0U);

  OpCall() = default;
  explicit OpCall(const llvm::Value *V);

  explicit operator bool() const { return Info; }
  bool has(uint8_t Traits) const { return Info && (Info->Traits & Traits); }
  /// Arguments count from the opcode. One that is missing is the call itself,
  /// so that it is safe to look before the signature has been checked.
  llvm::Value *operator[](unsigned Index) const;
  std::optional<uint64_t> constant(unsigned Index) const;
};

/// Why \p Callee is not a function through which \p Info may be called, or
/// empty if it is.
std::string checkDeclaration(const llvm::Function &Callee, const OpInfo &Info,
                             const Shader &S);

/// One bit for each argument that must be a constant.
uint32_t constantArguments(const OpInfo &Info);

/// The struct that the name of a dx.op function ends in.
llvm::StructType *namedOverload(const llvm::Function &Callee,
                                const OpInfo &Info);

/// The attributes that DXIL gives the declaration.
llvm::AttributeList plainAttributes(llvm::LLVMContext &Context,
                                    const OpInfo &Info);

/// Adds the attributes that keep LLVM's passes from breaking calls of \p Info.
void protectDeclaration(llvm::Function &Callee, const OpInfo &Info);

/// The struct that a letter of Operations.def stands for.
llvm::StructType *structOf(llvm::LLVMContext &Context, char Letter);

/// The signature that an operation reads or writes.
std::optional<SignatureKind> signatureOf(Op Opcode);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_OPERATIONS_H
