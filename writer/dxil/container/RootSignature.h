//===- RootSignature.h - The RTS0 part --------------------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_CONTAINER_ROOTSIGNATURE_H
#define STRAIT_WRITER_DXIL_CONTAINER_ROOTSIGNATURE_H

#include "writer/dxil/model/Shader.h"

#include <string>
#include <vector>

namespace strait::dxil {

/// RTS0, as far as it binds resources.
class RootSignature {
public:
  static llvm::Expected<RootSignature> parse(llvm::StringRef Bytes);
  std::string serialize() const;

  /// Why a shader of \p Kind cannot reach \p R, or empty if it can.
  llvm::StringRef check(const Resource &R, Stage Kind) const;
  /// Adds a root descriptor for all stages. Returns why it cannot, or empty.
  llvm::StringRef addRootUAV(const Resource &Buffer);

private:
  struct Parameter {
    llvm::dxbc::RootParameterType Type;
    uint32_t Visibility;
    /// For a table, its ranges.
    llvm::SmallVector<uint32_t> Words;
  };

  bool binds(const Parameter &P, const Resource &R) const;
  unsigned rangeWords() const { return Version == 1 ? 5 : 6; }
  unsigned descriptorWords() const { return Version == 1 ? 2 : 3; }
  unsigned samplerWords() const { return Version < 3 ? 13 : 14; }

  uint32_t Version = 0, Flags = 0;
  std::vector<Parameter> Parameters;
  llvm::SmallVector<uint32_t> Samplers;
};

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_CONTAINER_ROOTSIGNATURE_H
