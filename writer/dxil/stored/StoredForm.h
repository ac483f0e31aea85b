//===- StoredForm.h - What a module remembers of its container --*- C++ -*-===//
//
//   !strait.dxil = !{!0}
//   !strait.dxil.parts = !{!1, ...}
//
//   !0 = !{i32 1, i64 FINGERPRINT}   ; the version, and the module as unpacked
//   !1 = !{!"RTS0", !"BYTES"}        ; a part that the module cannot give
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_DXIL_STORED_STOREDFORM_H
#define STRAIT_WRITER_DXIL_STORED_STOREDFORM_H

#include "writer/dxil/container/Container.h"
#include "writer/dxil/model/Shader.h"

#include "llvm/IR/Module.h"

namespace strait::dxil {

struct Origin {
  llvm::SmallVector<Part, 12> Parts;
  /// Whether code and interface are still what those parts describe.
  bool Unchanged = false;
};

/// Whether packing always makes this part anew.
bool isRebuilt(llvm::StringRef Tag);

void storeOrigin(llvm::Module &M, llvm::ArrayRef<Part> Parts);
bool wasUnpacked(const llvm::Module &M);
/// Empty for a module that never was in a container.
llvm::Expected<Origin> loadOrigin(const llvm::Module &M);

/// The root signature that the container will get, if any.
std::optional<llvm::StringRef> rootSignatureOf(const Shader &S,
                                               const Origin &From);
/// Replaces the one that rootSignatureOf() has returned.
void replaceRootSignature(llvm::Module &M, const Shader &S,
                          llvm::StringRef Bytes);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_STORED_STOREDFORM_H
