//===- Graph.h - Integer code as a graph, with ranges -----------*- C++ -*-===//
//
// The pass weighs many forms of the same code before it changes any IR. Each
// form is a Graph: operations in the order of evaluation, each with the range
// of its value. A range holds whenever the value is not poison and its anchor
// would have run.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_NARROW_FACTS_GRAPH_H
#define STRAIT_PASSES_NARROW_FACTS_GRAPH_H

#include "Operations.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Allocator.h"

namespace strait::narrow {

/// When a node is evaluated. A vector loop runs in blocks of iterations, and
/// its variables are scalars between blocks.
enum class Phase : uint8_t { Invariant, BlockStart, Iteration, BlockEnd };

/// The fewest and the most iterations in one vector.
constexpr unsigned MinLanes = 4, MaxLanes = 64;

/// What an operation needs besides its operands.
struct Details {
  CmpInst::Predicate Predicate = CmpInst::BAD_ICMP_PREDICATE;
  /// LLVM's flags. NUW also marks a disjoint `or`.
  bool NUW = false, NSW = false;
  /// The row of a load or store, or the number of a loop's variable.
  unsigned Slot = 0;
  /// A row has Factor members in each iteration.
  unsigned Member = 0, Factor = 1;
  /// For a phi in a cycle: a first guess at the low bits that are used.
  unsigned UsedBits = 0;
  /// For a sum: whether a term can be negative, and its greatest magnitude.
  bool Signed = false;
  uint64_t Magnitude = 0;

  bool operator==(const Details &) const = default;
};

/// A range that remembers its size in bits, which planning asks again and
/// again.
class SizedRange : public ConstantRange {
public:
  SizedRange(ConstantRange Range) : ConstantRange(std::move(Range)) {}

  /// The fewest bits from which an extension gives each value back.
  unsigned bits(bool Signed) const {
    unsigned &Known = Bits[Signed];
    if (!Known)
      Known = Signed ? getMinSignedBits() : getActiveBits();
    return Known;
  }

private:
  mutable unsigned Bits[2] = {};
};

struct Node {
  Op Kind;
  Phase When;
  /// A vector loop is described by scalar types, whatever its lanes.
  Type *Ty;
  unsigned Width;
  SmallVector<Node *, 3> Operands;
  Details Detail;
  SizedRange Range;
  /// Gives the node its place and its source line, and any shuffle mask.
  Instruction *Anchor;
  /// Its position in the graph. Only a phi has later operands.
  unsigned Number;
  /// The value of an input.
  Value *Source = nullptr;
  /// Set when a plan counts on all uses seeing one value, which undef breaks.
  bool Stable = false;
  /// Set when it stands for more than its anchor. Then the anchor's flags do
  /// not hold, nor what analyses have drawn from them.
  bool Shared = false;

  bool isInteger() const { return Ty->isIntOrIntVectorTy(); }
  unsigned width() const { return Width; }
  /// The width in which the work is done.
  unsigned workWidth() const {
    return hasFixedResult(Kind) ? Operands[0]->width() : width();
  }
  bool isInvariant() const { return When == Phase::Invariant; }
  /// Whether it runs in every iteration, so that its width and cost matter.
  bool isHot() const {
    return When == Phase::Iteration || isAccumulator() || Kind == Op::Last;
  }
  bool isAccumulator() const {
    return When == Phase::BlockEnd && (isSum(Kind) || stepOf(Kind));
  }
  const APInt *constant() const {
    return Kind == Op::Constant ? &Range.getLower() : nullptr;
  }
  unsigned bits(bool Signed) const { return Range.bits(Signed); }
  unsigned bits() const { return std::min(bits(false), bits(true)); }
  bool fits(unsigned Bits, bool Signed) const { return bits(Signed) <= Bits; }
  /// The greatest absolute value, or UINT64_MAX if that is less.
  uint64_t magnitude(bool Signed) const {
    return (Signed ? Range.abs().getUnsignedMax() : Range.getUnsignedMax())
        .getLimitedValue();
  }
};

/// A value that the code around a graph takes from it.
struct Result {
  /// Null in a plan that no longer computes an unused result.
  Node *Value;
  /// An unused result is only of interest to a debugger.
  bool Used = true;
};

class Graph {
public:
  auto begin() const {
    return pointee_iterator<const Node *const *>(Nodes.begin());
  }
  auto end() const {
    return pointee_iterator<const Node *const *>(Nodes.end());
  }
  auto begin() { return pointee_iterator<Node **>(Nodes.begin()); }
  auto end() { return pointee_iterator<Node **>(Nodes.end()); }
  size_t size() const { return Nodes.size(); }

  /// Appends a node, and derives its phase and range from its operands.
  Node *add(Op Kind, Type *Ty, ArrayRef<Node *> Operands, Details Detail = {});
  /// Appends \p N with other operands, keeping what is known of its value.
  Node *copy(const Node &N, ArrayRef<Node *> Operands);
  Node *input(Value *V, const ConstantRange &Range, Phase When);
  Node *constant(Type *Ty, const APInt &Value);
  /// \p Value in the type of \p Like, wrapped if need be.
  Node *constant(const Node *Like, int64_t Value);

  Node *binary(Op Kind, Node *A, Node *B) { return add(Kind, A->Ty, {A, B}); }
  /// With a constant operand; nothing is added if that has no effect.
  Node *with(Op Kind, Node *A, int64_t B);
  Node *compare(CmpInst::Predicate Predicate, Node *A, Node *B);
  Node *select(Node *Condition, Node *A, Node *B) {
    return add(Op::Select, A->Ty, {Condition, A, B});
  }
  /// Extends or truncates \p A.
  Node *resize(Node *A, unsigned Width, bool Signed = false);

  /// The used results and the guards.
  SmallVector<const Node *> roots() const;
  /// The nodes that the roots depend on, in order.
  SmallVector<const Node *, 32> liveNodes() const;
  /// Whether a live node is of \p Kind.
  bool needs(Op Kind) const;

  /// The anchor of the nodes that are added next.
  Instruction *Anchor = nullptr;
  SmallVector<Result> Results;

private:
  /// Appends a node whose range is not yet known.
  Node *append(Op Kind, Type *Ty, ArrayRef<Node *> Operands,
               const Details &Detail);

  /// Assigning to the allocator itself would not destroy the old nodes.
  std::unique_ptr<SpecificBumpPtrAllocator<Node>> Storage =
      std::make_unique<SpecificBumpPtrAllocator<Node>>();
  SmallVector<Node *, 0> Nodes;
};

/// Whether \p N is a load or a store that some iterations do not make.
inline bool isMaskedAccess(const Node *N) {
  return N->Kind == Op::StoreIf ||
         (N->Kind == Op::Load && !N->Operands.empty());
}

/// The type that the load or store \p N moves.
inline Type *elementOf(const Node &N) {
  return N.Kind == Op::Load ? N.Ty : N.Operands[0]->Ty;
}

/// Records that \p N also lies in \p Range.
void constrain(Node &N, const ConstantRange &Range);

} // namespace strait::narrow

#endif // STRAIT_PASSES_NARROW_FACTS_GRAPH_H
