//===- Parts.h - The parts that describe a container's code -----*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_PARTS_H
#define STRAIT_WRITER_DXIL_PARTS_H

#include "Requirements.h"
#include "Shader.h"

#include <string>

namespace strait::dxil {

/// ISG1, OSG1 or PSG1.
std::string signaturePart(const Shader &S, SignatureKind Kind);

/// PSV0.
std::string pipelineStatePart(const llvm::Module &M, const Shader &S,
                              const Requirements &Needed);

/// Makes !dx.viewIdState fit the signatures. If it did not, each output is said
/// to depend on each input.
void mendDependencies(llvm::Module &M, const Shader &S);

/// RDAT.
llvm::Expected<std::string> runtimeDataPart(const llvm::Module &M,
                                            const Shader &S,
                                            const Requirements &Needed);

/// Only RDAT has a library's subobjects. This moves them to !dx.subobjects.
llvm::Error readSubobjects(llvm::StringRef RuntimeData, llvm::Module &M);
bool subobjectsNeedTier11(const llvm::Module &M);

/// STAT, brought up to date with the entry points and resources of \p M.
llvm::Expected<std::string>
reflectionPart(llvm::StringRef Old, const llvm::Module &M, const Shader &S);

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

#endif // STRAIT_WRITER_DXIL_PARTS_H
