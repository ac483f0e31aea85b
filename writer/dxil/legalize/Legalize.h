//===- Legalize.h - Turn what LLVM's passes produce into DXIL ---*- C++ -*-===//

#ifndef STRAIT_WRITER_DXIL_LEGALIZE_LEGALIZE_H
#define STRAIT_WRITER_DXIL_LEGALIZE_LEGALIZE_H

#include "writer/dxil/model/Pointees.h"
#include "writer/dxil/model/Shader.h"
#include "writer/dxil/model/Violations.h"

namespace strait::dxil {

/// Mends what can be mended in the code of \p M, and leaves the rest for the
/// rules to find. \p Changed says whether a pass may have been at it.
void legalizeCode(llvm::Module &M, const Shader &S, const Pointees &Types,
                  bool Changed, Violations &Out);

/// Drops what is unused, and brings the metadata up to date with the code.
/// Reads \p S again if that has changed it.
llvm::Error legalizeInterface(llvm::Module &M, Shader &S);

} // namespace strait::dxil

#endif // STRAIT_WRITER_DXIL_LEGALIZE_LEGALIZE_H
