//===- Unpack.h - Read DXIL's bitcode without losing its types --*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_UNPACK_H
#define STRAIT_WRITER_DXIL_UNPACK_H

#include "Container.h"
#include "Shader.h"

#include "llvm/Support/MemoryBufferRef.h"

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

struct OpenedShader {
  Container Outer;
  std::unique_ptr<llvm::Module> Code;
  Shader Declared;
};

/// Reads and verifies a container, but does not prepare it for passes.
llvm::Expected<OpenedShader> openShader(llvm::MemoryBufferRef File,
                                        llvm::LLVMContext &Context);

/// Whether a front end has given \p M the layout of native 16-bit types.
bool asksFor16BitTypes(const llvm::Module &M);

/// Puts back what protect() has changed. What it moved to the calls that make
/// handles stays there until restoreNonUniform().
void unprotect(llvm::Module &M);
void markNonUniform(llvm::CallInst &HandleMaker);
void restoreNonUniform(llvm::Module &M, const Shader &S);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_UNPACK_H
