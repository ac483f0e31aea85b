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

/// Checks all that follows, in order.
llvm::Error checkRules(const Subject &Checked);

/// Globals, functions, control flow and instructions.
void checkCode(const Subject &Checked, Violations &Out);
/// A call of linear algebra whose declaration and constants are in order.
void checkMatrices(const OpCall &Call, const Shader &S, Violations &Out);
void checkEntry(const Subject &Checked, const Entry &E, Violations &Out);
void checkSignatures(const Subject &Checked, const Entry &E, Violations &Out);
void checkResources(const Shader &S, Violations &Out);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_RULES_RULES_H
