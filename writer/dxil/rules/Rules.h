//===- Rules.h - The rules that a signed shader keeps -----------*- C++ -*-===//
//
// Rules are named as in the DXIL specification and in DXC's validator.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_DXIL_RULES_RULES_H
#define STRAIT_WRITER_DXIL_RULES_RULES_H

#include "writer/dxil/model/Operations.h"
#include "writer/dxil/model/Pointees.h"
#include "writer/dxil/model/Requirements.h"
#include "writer/dxil/model/Violations.h"

namespace strait::dxil {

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
constexpr uint32_t Doubles =
    maskOf(ElementType::F64, ElementType::SNormF64, ElementType::UNormF64);
/// Those of 16 and of 64 bits.
constexpr uint32_t Shorts =
    maskOf(ElementType::I16, ElementType::U16, ElementType::F16,
           ElementType::SNormF16, ElementType::UNormF16);
constexpr uint32_t Longs = Doubles | maskOf(ElementType::I64, ElementType::U64);

constexpr uint64_t MostConstantBytes = 64 << 10;

/// Checks the module.
llvm::Error checkRules(const Subject &Checked);
/// Checks the bytes of an RTS0 part, in themselves and against the shader.
llvm::Error checkRootSignature(llvm::StringRef Bytes, const llvm::Module &M,
                               const Shader &S);

// The parts of checkRules().

/// Globals, functions, control flow and instructions.
void checkCode(const Subject &Checked, Violations &Out);
/// A call of linear algebra whose declaration and constants are in order.
void checkMatrices(const OpCall &Call, const Shader &S, Violations &Out);
void checkEntry(const Subject &Checked, const Entry &E, Violations &Out);
void checkSignatures(const Subject &Checked, const Entry &E, Violations &Out);
void checkResources(const Shader &S, Violations &Out);
llvm::Error checkAnnotations(const llvm::Module &M, const Shader &S);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_RULES_RULES_H
