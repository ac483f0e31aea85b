//===- Loads.cpp - Rules for interleaved loads ----------------------------===//

#include "Rules.h"

namespace strait::narrow {

/// x86 has no load that separates interleaved elements, but a mask or a shift
/// takes them out of pairs, and leaves them at the width where they are used.
Node *loadWords(const Site &At) {
  auto &[G, S, N, Used] = At;
  if (N.Kind != Op::Load || !N.isInteger() || N.width() > 16 ||
      N.isInvariant() || N.Detail.Factor % 2 || S.IsFlat || !S.T.isX86())
    return nullptr;
  Details Detail = N.Detail;
  Detail.Factor /= 2;
  Detail.Member /= 2;
  Node *Word =
      G.add(Op::Load, N.Ty->getWithNewBitWidth(2 * N.width()), {}, Detail);
  return G.resize(G.with(Op::LShr, Word, N.Detail.Member % 2 * N.width()),
                  N.width());
}

} // namespace strait::narrow
