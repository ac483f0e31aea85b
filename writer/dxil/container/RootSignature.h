//===- RootSignature.h - The RTS0 part --------------------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_CONTAINER_ROOTSIGNATURE_H
#define STRAIT_WRITER_DXIL_CONTAINER_ROOTSIGNATURE_H

#include "writer/dxil/model/Shader.h"

#include <string>
#include <vector>

namespace strait::dxil {

struct RootSignature {
  using Range = llvm::dxbc::RTS0::v2::DescriptorRange;

  struct Parameter {
    llvm::dxbc::RootParameterType Type;
    uint32_t Visibility;
    /// Anything but a table has one, of one register.
    llvm::SmallVector<Range, 1> Ranges = {};
    uint32_t Constants = 0;

    bool isTable() const {
      return Type == llvm::dxbc::RootParameterType::DescriptorTable;
    }
  };

  llvm::dxbc::RootSignatureVersion Version;
  uint32_t Flags;
  std::vector<Parameter> Parameters = {};
  std::vector<llvm::dxbc::RTS0::v1::StaticSampler> Samplers = {};

  static llvm::Expected<RootSignature> parse(llvm::StringRef Bytes);
  std::string serialize() const;

  /// Why a shader of \p Kind cannot reach \p R, or empty if it can.
  llvm::StringRef whyUnreachable(const Resource &R, Stage Kind) const;
  /// Adds a root descriptor for all stages. Returns why it cannot, or empty.
  llvm::StringRef addRootUAV(const Resource &Buffer);
};

/// The register of a static sampler.
RootSignature::Range
rangeOf(const llvm::dxbc::RTS0::v1::StaticSampler &Sampler);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_CONTAINER_ROOTSIGNATURE_H
