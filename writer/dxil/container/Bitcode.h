//===- Bitcode.h - The modules inside a container ---------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_CONTAINER_BITCODE_H
#define STRAIT_WRITER_DXIL_CONTAINER_BITCODE_H

#include "writer/dxil/container/Container.h"
#include "writer/dxil/model/Shader.h"

#include <memory>

namespace strait::dxil {

/// What LLVM 22 is given in place of DXC's layout. It insists on `i8:8`. With
/// `n32` its passes have no reason to bring in 16-bit or 64-bit integers, for
/// each of which a device needs a feature.
///
/// Libraries cast arrays of scalars to matrices, which are arrays of vectors.
/// For LLVM to see both alike, neither scalars nor vectors may have padding.
constexpr llvm::StringLiteral WorkingLayout =
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n32";

/// Reads the module in a DXIL or STAT part, and states its pointees.
llvm::Expected<std::unique_ptr<llvm::Module>>
readProgram(const Part &P, llvm::StringRef Name, llvm::LLVMContext &Context);

/// The same for an ILDB part, which is neither verified nor given pointees.
llvm::Expected<std::unique_ptr<llvm::Module>>
readDebugProgram(const Part &Debug, llvm::LLVMContext &Context);

/// A DXIL, STAT or ILDB part that holds \p M.
llvm::Expected<std::string> writeProgram(llvm::Module &M, const Shader &S);

/// Whether a front end has given \p M the layout of native 16-bit types.
bool asksFor16BitTypes(const llvm::Module &M);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_CONTAINER_BITCODE_H
