//===- Handles.h - What a resource handle refers to -------------*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_MODEL_HANDLES_H
#define STRAIT_WRITER_DXIL_MODEL_HANDLES_H

#include "writer/dxil/model/Operations.h"

namespace strait::dxil {

/// Bits of the first word of dx.types.ResourceProperties, above the kind.
constexpr uint32_t AnnotatedUAV = 1 << 12, AnnotatedCoherent = 1 << 14,
                   AnnotatedComparisonOrCounter = 1 << 15,
                   AnnotatedReorderCoherent = 1 << 16;

/// What a resource handle refers to.
struct HandleInfo {
  ResourceClass Class;
  ResourceKind Kind;
  ElementType Component;
  uint32_t Components, Bytes;
  bool ComparisonOrCounter, Coherent, ReorderCoherent;
  /// Null for a descriptor from the heap.
  const Resource *Binding;
};

/// The resource that a call makes a handle of, before any annotation.
const Resource *resourceOf(const OpCall &Maker, const Shader &S);

/// Nothing, unless \p Handle comes straight from the call that makes it.
std::optional<HandleInfo> describeHandle(const llvm::Value *Handle,
                                         const Shader &S);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_MODEL_HANDLES_H
