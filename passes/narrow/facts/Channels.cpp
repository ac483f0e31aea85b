//===- Channels.cpp - Loops that treat all channels alike -----------------===//

#include "Channels.h"

#include "llvm/ADT/DenseSet.h"

namespace strait::narrow {

namespace {
/// Compares the computation of one member of a stored row with the first's.
struct Comparison {
  unsigned Factor, Member;
  /// Whether the two differ only in reading their own member of each row.
  bool IsInOrder = true;
  DenseSet<std::pair<const Node *, const Node *>> Seen{0};

  bool isAlike(const Node &First, const Node &Other);
};
} // namespace

bool Comparison::isAlike(const Node &First, const Node &Other) {
  if (!Seen.insert({&First, &Other}).second)
    return true;
  if (First.isInvariant() || Other.isInvariant()) {
    IsInOrder &= &First == &Other ||
                 (First.constant() && Other.constant() &&
                  First.Ty == Other.Ty && First.Range == Other.Range);
    return First.When == Other.When;
  }
  if (First.Kind != Other.Kind || First.Ty != Other.Ty ||
      First.Operands.size() != Other.Operands.size())
    return false;

  Details Expected = First.Detail;
  if (First.Kind == Op::Load) {
    IsInOrder &= Expected.Factor == Factor && Expected.Member == 0;
    Expected.Member = Member;
  }
  IsInOrder &= Expected == Other.Detail && First.Range == Other.Range &&
               First.Kind != Op::Index && First.Kind != Op::Foreign;
  return all_of(zip(First.Operands, Other.Operands), [&](const auto &Pair) {
    return isAlike(*std::get<0>(Pair), *std::get<1>(Pair));
  });
}

Channels classifyChannels(const CountedLoop &Counted) {
  if (!Counted.Variables.empty())
    return Channels::Distinct;
  bool IsInOrder = none_of(Counted.Mem.Streams,
                           [](const Stream &S) { return S.Stride < 0; });
  for (const Result &R : Counted.Body.Results) {
    const Node &Store = *R.Value;
    ArrayRef<Node *> Members = Store.Operands;
    if (Store.Kind != Op::Store || Members.size() == 1)
      return Channels::Distinct;
    const Node *const *Varying =
        find_if(Members, [](const Node *N) { return !N->isInvariant(); });
    for (auto [Number, Member] : enumerate(Members)) {
      Comparison C{Store.Detail.Factor, static_cast<unsigned>(Number)};
      if (!Member->isInvariant() && !C.isAlike(**Varying, *Member))
        return Channels::Distinct;
      IsInOrder &= C.IsInOrder && !Member->isInvariant();
    }
  }
  return IsInOrder ? Channels::Flat : Channels::Alike;
}

} // namespace strait::narrow
