//===- Channels.cpp - Loops that treat all channels alike -----------------===//

#include "Channels.h"

#include "llvm/ADT/DenseSet.h"

namespace strait::narrow {

namespace {
/// Compares the computation of one member of a stored row with the first's.
struct Comparison {
  unsigned Factor, Member;
  DenseSet<std::pair<const Node *, const Node *>> Seen{0};

  /// Whether the two differ only in reading their own member of each row.
  bool isAlike(const Node &First, const Node &Other);
};
} // namespace

bool Comparison::isAlike(const Node &First, const Node &Other) {
  if (!Seen.insert({&First, &Other}).second)
    return true;
  if (First.Kind != Other.Kind || First.Ty != Other.Ty ||
      First.Range != Other.Range ||
      First.Operands.size() != Other.Operands.size())
    return false;
  if (First.isInvariant() || Other.isInvariant())
    return &First == &Other || First.constant();

  Details Expected = First.Detail;
  if (First.Kind == Op::Load) {
    if (Expected.Factor != Factor || Expected.Member != 0)
      return false;
    Expected.Member = Member;
  }
  return Expected == Other.Detail && First.Kind != Op::Index &&
         First.Kind != Op::Foreign &&
         all_of(zip(First.Operands, Other.Operands), [&](const auto &Pair) {
           return isAlike(*std::get<0>(Pair), *std::get<1>(Pair));
         });
}

bool treatsChannelsAlike(const CountedLoop &Counted) {
  if (!Counted.Variables.empty() ||
      any_of(Counted.Mem.Streams, [](const Stream &S) { return S.Stride < 0; }))
    return false;
  for (const Result &R : Counted.Body.Results) {
    const Node &Store = *R.Value;
    ArrayRef<Node *> Members = Store.Operands;
    if (Store.Kind != Op::Store || Members.size() == 1)
      return false;
    for (auto [Number, Member] : enumerate(Members))
      if (Member->isInvariant() ||
          !Comparison{Store.Detail.Factor, static_cast<unsigned>(Number)}
               .isAlike(*Members[0], *Member))
        return false;
  }
  return true;
}

} // namespace strait::narrow
