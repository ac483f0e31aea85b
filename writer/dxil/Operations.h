//===- Operations.h - The dx.op operations and their handles ----*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_OPERATIONS_H
#define STRAIT_WRITER_DXIL_OPERATIONS_H

#include "Shader.h"

#include "strait/DXILBuilder.h"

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
};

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

/// Bits of the first word of dx.types.ResourceProperties, above the kind.
constexpr uint32_t AnnotatedUAV = 1 << 12, AnnotatedCoherent = 1 << 14,
                   AnnotatedComparisonOrCounter = 1 << 15,
                   AnnotatedReorderCoherent = 1 << 16;

/// What a resource handle refers to.
struct HandleInfo {
  ResourceClass Class;
  ResourceKind Kind;
  ElementType Component;
  uint32_t Components, Bytes;
  bool ComparisonOrCounter, Coherent, ReorderCoherent;
  /// Null for a descriptor from the heap.
  const Resource *Binding;
};

/// The resource that a call makes a handle of, before any annotation.
const Resource *resourceOf(const OpCall &Maker, const Shader &S);

/// Nothing, unless \p Handle comes straight from the call that makes it.
std::optional<HandleInfo> describeHandle(const llvm::Value *Handle,
                                         const Shader &S);

/// The signature that an operation reads or writes.
std::optional<SignatureKind> signatureOf(Op Opcode);

namespace barrier {
/// The mode of dx.op.barrier.
enum : uint64_t {
  Sync = 1,
  GlobalUAVFence = 2,
  GroupUAVFence = 4,
  GroupSharedFence = 8
};
/// The memory and the semantics of the later barriers.
enum : uint64_t {
  UAVMemory = 1,
  GroupSharedMemory = 2,
  NodeMemory = 12,
  AllMemory = 15
};
enum : uint64_t {
  GroupSync = 1,
  GroupScope = 2,
  DeviceScope = 4,
  ReorderScope = 8
};
} // namespace barrier

bool isBarrier(const OpCall &Call);
/// Whether a barrier involves the thread group, or a node's records.
bool barrierNeedsGroup(const OpCall &Barrier);
bool barrierNeedsNode(const OpCall &Barrier);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_OPERATIONS_H
