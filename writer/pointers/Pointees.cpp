//===- Pointees.cpp - Infers what each pointer points to ------------------===//

#include "writer/pointers/Pointees.h"

#include "writer/pointers/Statements.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

/// Terms can be cyclic, so comparing them has to stop somewhere.
static constexpr unsigned MaxUnifyDepth = 4;

static unsigned numParts(Type *T) {
  return T->isFunctionTy() ? T->getNumContainedTypes() : T->isPointerTy();
}

std::optional<int64_t> writer::byteOffset(const GEPOperator &GEP) {
  if (GEP.getNumOperands() != 2 || !GEP.getType()->isPointerTy() ||
      !GEP.getSourceElementType()->isIntegerTy(8))
    return std::nullopt;
  const auto *Offset = dyn_cast<ConstantInt>(GEP.getOperand(1));
  if (!Offset || Offset->getBitWidth() > 64)
    return std::nullopt;
  return Offset->getSExtValue();
}

Term Pointees::bind(Term Root, Type *T) {
  Term Parts = numParts(T) ? Terms.size() : 0;
  for (unsigned I = numParts(T); I; --I)
    unknown();
  Terms[Root].Type.setPointer(T);
  return Terms[Root].Parts = Parts;
}

bool Pointees::statePart(Term Part, Type *Typed) {
  if (auto *Pointer = dyn_cast<TypedPointerType>(Typed))
    return unify(exactly(Pointer->getElementType()), Part);
  Type *Plain = withoutPointees(Typed);
  return Plain == Typed || stateFields(Plain, Typed);
}

Term Pointees::exactly(Type *T) {
  Term New = unknown();
  define(New, withoutPointees(T));
  Term Parts = parts(New);
  if (type(New) == T)
    return New;
  if (T->isFunctionTy())
    for (Type *Part : T->subtypes())
      statePart(Parts++, Part);
  else
    statePart(Parts, T);
  return New;
}

bool Pointees::stateFields(Type *Aggregate, Type *Typed) {
  bool Agrees = true;
  for (auto [Index, Part] : enumerate(Typed->subtypes()))
    Agrees &= statePart(field(Aggregate, Index), Part);
  return Agrees;
}

void Pointees::stateBytePointers(Type *T) {
  if (!T->isStructTy())
    return;
  for (auto [Index, Part] : enumerate(T->subtypes())) {
    Term Root = root(field(T, Index));
    if (Part->isPointerTy() && !isExact(Root))
      define(Root, Type::getInt8Ty(T->getContext()));
  }
}

void Pointees::define(Term Pointee, Type *T) {
  Term Root = root(Pointee);
  if (type(Root) != T)
    bind(Root, T);
  Terms[Root].Type.setInt(true);
}

Term Pointees::field(Type *Aggregate, unsigned Index) {
  auto [It, IsNew] = Fields.try_emplace(Aggregate, Terms.size());
  if (IsNew)
    for (unsigned I = Aggregate->getNumContainedTypes(); I; --I)
      unknown();
  return It->second + (Aggregate->isStructTy() ? Index : 0);
}

Term Pointees::field(Type *Aggregate, ArrayRef<unsigned> Indices) {
  return field(ExtractValueInst::getIndexedType(Aggregate, Indices.drop_back()),
               Indices.back());
}

/// Takes an access to a term that has another type, or none yet.
Term Pointees::reconcile(Term Root, Type *T) {
  Type *Known = type(Root);
  if (!Root)
    return 0;
  if (!Known)
    return bind(Root, T);

  // An aggregate and its leading element agree, and the aggregate says more.
  if (T->isPointerTy())
    for (; Type *Element = leadingElement(Known); Known = Element)
      if (Element == T)
        return field(Known, 0U);
  if (!isExact(Root))
    for (Type *Element = T; (Element = leadingElement(Element));)
      if (Element == type(Root))
        return bind(Root, T);
  return 0;
}

void Pointees::index(const GEPOperator &GEP, Term Base, Term Result) {
  if (byteOffset(GEP)) {
    if (Base)
      Offsets.emplace_back(Base, Result);
    return;
  }
  Type *T = GEP.getSourceElementType();
  Term Inner = access(Base, T);
  if (!Result)
    return;
  for (unsigned I = 2, E = GEP.getNumOperands(); I < E; ++I) {
    unsigned Index = 0;
    if (T->isStructTy())
      Index = cast<ConstantInt>(GEP.getOperand(I))->getZExtValue();
    Type *Outer = std::exchange(T, T->getContainedType(Index));
    if (T->isPointerTy())
      Inner = field(Outer, Index);
  }
  if (Term Parts = access(Result, T))
    unify(Parts, Inner);
}

bool Pointees::unify(Term A, Term B, unsigned Depth) {
  A = root(A);
  B = root(B);
  if (A == B || !A || !B)
    return true;
  if (!type(A))
    std::swap(A, B);
  if (Type *T = type(B)) {
    if (T != type(A))
      return false;
    // Only pointers are followed below the top, which bounds the work.
    unsigned NumParts = numParts(T);
    if (NumParts &&
        (Depth == MaxUnifyDepth || (Depth > 1 && T->isFunctionTy())))
      return false;
    for (unsigned I = 0; I != NumParts; ++I)
      if (!unify(parts(A) + I, parts(B) + I, Depth + 1))
        return false;
    A = root(A);
    B = root(B);
    if (isExact(B))
      std::swap(A, B);
  }
  Terms[B].Parent = A;
  return true;
}

/// A string or a buffer of bytes passes on no more than that it holds bytes.
static bool holdsBytes(Type *T) {
  return T && T->isArrayTy() && T->getArrayElementType()->isIntegerTy(8);
}

void Pointees::solve() {
  constexpr size_t Ahead = 12;
  for (size_t I = 0, E = Copies.size(); I != E; ++I) {
    auto [LaterA, LaterB] = Copies[std::min(I + Ahead, E - 1)];
    prefetch(LaterA);
    prefetch(LaterB);
    auto [A, B] = Copies[I];
    A = root(A);
    B = root(B);
    if (!type(A))
      std::swap(A, B);
    if (type(B))
      unify(A, B);
    else if (holdsBytes(type(A)))
      bind(B, type(A)->getArrayElementType());
    else
      Terms[B].Parent = A;
  }
  // Last to first, so that a chain of offsets learns from its final access.
  for (auto [Base, Result] : reverse(Offsets)) {
    Type *From = type(root(Base)), *To = type(root(Result));
    if ((!From || !To) && !(From && From->isAggregateType()))
      unify(Base, Result);
  }
  Copies = {};
  Offsets = {};
}
