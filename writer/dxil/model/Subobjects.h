//===- Subobjects.h - A library's parts of a state object -------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_SUBOBJECTS_H
#define STRAIT_WRITER_DXIL_MODEL_SUBOBJECTS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace strait::dxil {

/// Each record is a name, a kind, and the fields of that kind.
constexpr llvm::StringLiteral SubobjectsName = "dx.subobjects";

enum SubobjectKind : uint32_t {
  StateObjectConfig,
  GlobalRootSignature,
  LocalRootSignature,
  Association = 8,
  ShaderConfig,
  PipelineConfig,
  HitGroup,
  PipelineConfig1,
};

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_SUBOBJECTS_H
