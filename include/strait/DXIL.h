//===- strait/DXIL.h - Open and write DXIL containers -----------*- C++ -*-===//
//
//   LLVMContext Context;
//   auto M = ExitOnErr(strait::dxil::unpack(Container, Context));
//   Passes.run(*M, Analyses);
//   ExitOnErr(strait::dxil::pack(std::move(M), Out, Warn));
//
// Give each shader an LLVMContext of its own. DXIL fixes the names of its
// structs, and a context renames a struct that it sees twice.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_DXIL_H
#define STRAIT_DXIL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace strait::dxil {

/// Told of each part of a container that has to be left out.
using WarningHandler = llvm::function_ref<void(const llvm::Twine &)>;

bool isContainer(llvm::StringRef Bytes);

/// Reads a container into a module that is safe to optimise and that holds all
/// that pack() needs, in a form that survives printing and stock opt.
llvm::Expected<std::unique_ptr<llvm::Module>>
unpack(llvm::MemoryBufferRef Container, llvm::LLVMContext &Context);

/// Marks what LLVM's passes must not move, merge or lose. A front end calls
/// this before it optimises; unpack() has done so already.
void protect(llvm::Module &M);

/// Legalises \p M, which must pass LLVM's verifier, and appends a signed
/// container to \p Out. If a rule of DXIL stays broken, the error lists one
/// strait::Refusal for each place, and \p Out is as it was.
llvm::Error pack(std::unique_ptr<llvm::Module> M,
                 llvm::SmallVectorImpl<char> &Out, WarningHandler Warn);

/// The same, on a copy of \p M.
llvm::Error pack(const llvm::Module &M, llvm::SmallVectorImpl<char> &Out,
                 WarningHandler Warn);

/// unpack() and pack(), less the work that only passes need.
llvm::Error repack(llvm::MemoryBufferRef Container,
                   llvm::SmallVectorImpl<char> &Out, WarningHandler Warn);

/// Prints a container's parts, entry points, signatures and resources.
llvm::Error describe(llvm::MemoryBufferRef Container, llvm::raw_ostream &OS);

} // namespace strait::dxil

#endif // STRAIT_DXIL_H
