//===- Unpack.h - Open a container ------------------------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_UNPACK_H
#define STRAIT_WRITER_DXIL_UNPACK_H

#include "writer/dxil/container/Container.h"
#include "writer/dxil/model/Shader.h"

#include "llvm/Support/MemoryBufferRef.h"

#include <memory>

namespace strait::dxil {

struct OpenedShader {
  Container Outer;
  std::unique_ptr<llvm::Module> Code;
  Shader Declared;
};

/// Reads and verifies a container, but does not prepare it for passes.
llvm::Expected<OpenedShader> openShader(llvm::MemoryBufferRef File,
                                        llvm::LLVMContext &Context);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_UNPACK_H
