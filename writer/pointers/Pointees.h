//===- Pointees.h - Infers what each pointer points to ----------*- C++ -*-===//
//
// Every pointer has a term for its pointee: an SSA value, a global, a parameter
// or result of a function type, and a pointer field of an aggregate type. Terms
// are unified in three rounds, from the strongest evidence to the weakest:
//
//   1. A definition or an access: `load i32, ptr %p` makes %p an i32*.
//   2. A copy: a phi, select, call, return, comparison or stored pointer.
//   3. A constant byte offset, which is likely to keep the pointee.
//
// Evidence that disagrees with what is known is ignored. So the result only
// decides how many casts there are: the code that plans a function body makes
// it well typed whatever is inferred here.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_POINTERS_POINTEES_H
#define STRAIT_WRITER_POINTERS_POINTEES_H

#include "writer/memory/Arena.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/PointerIntPair.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/DerivedTypes.h"

namespace llvm {
class GEPOperator;
} // namespace llvm

namespace strait::writer {

/// Names a term. Term 0 stays unknown and agrees with everything, as the
/// pointees of null and undef do.
using Term = uint32_t;

class Pointees {
public:
  Pointees() {
    // Memory that is never touched costs nothing, and growing copies it all.
    constexpr size_t Plenty = 1 << 17;
    Terms.reserve(Plenty);
    Copies.reserve(Plenty);
    unknown();
  }

  Term unknown() {
    Term T = Terms.size();
    *extend(Terms, 1) = {{}, T, 0};
    return T;
  }
  /// A new term or else term 0, without a branch that could be mispredicted.
  Term unknownIf(bool IsWanted) {
    Term T = unknown();
    Terms.truncate(T + IsWanted);
    return T * IsWanted;
  }
  /// A term for \p T, which may hold typed pointers, that nothing can change.
  Term exactly(llvm::Type *T);
  /// The pointee of a pointer in an aggregate type. All elements of an array
  /// share one.
  Term field(llvm::Type *Aggregate, unsigned Index);
  /// The pointee of the pointer that \p Indices select in an aggregate.
  Term field(llvm::Type *Aggregate, llvm::ArrayRef<unsigned> Indices);
  /// Fixes the pointers in \p Aggregate as \p Typed has them. Returns false if
  /// an earlier statement disagrees.
  bool stateFields(llvm::Type *Aggregate, llvm::Type *Typed);

  /// Makes the pointers among a struct's own fields i8*, unless already stated.
  void stateBytePointers(llvm::Type *T);

  /// Notes that \p Pointee is that of a new object of type \p T.
  void define(Term Pointee, llvm::Type *T);
  /// Notes that \p Pointee is accessed as a \p T. If that is a pointer or a
  /// function, returns the first of its parts().
  Term access(Term Pointee, llvm::Type *T) {
    Term Root = root(Pointee);
    return type(Root) == T ? parts(Root) : reconcile(Root, T);
  }
  /// Notes an address computation whose base and result have these pointees.
  void index(const llvm::GEPOperator &GEP, Term Base, Term Result);
  /// Notes that one pointer is a copy of another.
  void copy(Term A, Term B) {
    if (A && B)
      Copies.emplace_back(A, B);
  }
  /// Makes two terms equal now, if they agree. Returns whether they do.
  bool unify(Term A, Term B, unsigned Depth = 0);
  void solve();

  Term root(Term T) {
    while (Terms[T].Parent != T)
      T = Terms[T].Parent = Terms[Terms[T].Parent].Parent;
    return T;
  }
  /// The type of a root, or null if nothing is known.
  llvm::Type *type(Term Root) const { return Terms[Root].Type.getPointer(); }
  bool isExact(Term Root) const { return Terms[Root].Type.getInt(); }
  /// For a pointer, its pointee. For a function, the pointee of its result,
  /// which those of its parameters follow.
  Term parts(Term T) const { return Terms[T].Parts; }
  void prefetch(Term T) const { __builtin_prefetch(&Terms[T]); }
  size_t size() const { return Terms.size(); }

private:
  struct Node {
    llvm::PointerIntPair<llvm::Type *, 1, bool> Type;
    Term Parent, Parts;
  };

  Term reconcile(Term Root, llvm::Type *T);
  Term bind(Term Root, llvm::Type *T);
  bool statePart(Term Part, llvm::Type *Typed);

  llvm::SmallVector<Node, 0> Terms;
  llvm::DenseMap<llvm::Type *, Term> Fields;
  llvm::SmallVector<std::pair<Term, Term>, 0> Copies, Offsets;
};

/// The first element of a struct or array, which shares its address, or null.
inline llvm::Type *leadingElement(llvm::Type *T) {
  return T->isAggregateType() && T->getNumContainedTypes()
             ? T->getContainedType(0)
             : nullptr;
}

/// The offset, if \p GEP just adds a constant number of bytes to one pointer.
std::optional<int64_t> byteOffset(const llvm::GEPOperator &GEP);

} // namespace strait::writer

#endif // STRAIT_WRITER_POINTERS_POINTEES_H
