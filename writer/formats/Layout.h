//===- Layout.h - A data layout that an old parser reads --------*- C++ -*-===//

#ifndef STRAIT_WRITER_FORMATS_LAYOUT_H
#define STRAIT_WRITER_FORMATS_LAYOUT_H

#include "writer/formats/Refusals.h"

namespace strait::writer {

/// Leaves out what the format cannot say. Where that would change the meaning
/// of an address space, its pointers are refused from then on.
std::string oldDataLayout(const llvm::Module &M, Format Target,
                          Refusals &Refused);

} // namespace strait::writer

#endif // STRAIT_WRITER_FORMATS_LAYOUT_H
