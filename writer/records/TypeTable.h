//===- TypeTable.h - The types of old bitcode -------------------*- C++ -*-===//
//
// Each type here is an LLVM 22 type, its origin, with every pointee filled in.
// An aggregate has one such form in the whole module, so an aggregate value
// never needs converting: only pointers and vectors of them are ever cast.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_RECORDS_TYPETABLE_H
#define STRAIT_WRITER_RECORDS_TYPETABLE_H

#include "writer/bitstream/Bitstream.h"
#include "writer/formats/Refusals.h"
#include "writer/pointers/Pointees.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Allocator.h"

namespace strait::writer {

/// Names a type. Equal types have equal ids, and none has id 0.
using TypeId = uint32_t;

/// The indices of a getelementptr, and the types at its two ends.
struct Path {
  TypeId Source = 0, Result = 0;
  struct Index {
    int64_t Value;
    bool IsField;
  };
  llvm::SmallVector<Index, 6> Indices;
};

class TypeTable {
public:
  /// \p Inferred must be solved before any type is asked for. \p Layout is
  /// null if the reader may lay types out differently from the module.
  TypeTable(llvm::LLVMContext &Context, const llvm::DataLayout *Layout,
            Pointees &Inferred, Refusals &Refused);

  /// Padding would change the registers that hold a result of this type. This
  /// is for before any type is asked for.
  void noteResult(llvm::Type *T) {
    if (T->isStructTy())
      Results.insert(T);
  }

  /// \p T with the inferred fields. A pointer on its own points to i8.
  TypeId of(llvm::Type *T) {
    auto It = Plain.find(T);
    return It != Plain.end() && It->second ? It->second : build(T);
  }
  /// \p T, which may hold typed pointers.
  TypeId stated(llvm::Type *T);
  /// The inferred type, or 0 if nothing is known.
  TypeId inferred(Term T);
  /// The pointer type \p T with the inferred pointee. Other types are of(T).
  TypeId withPointee(llvm::Type *T, Term Pointee);
  /// \p T as \p Self has it, if \p Self is a term for it.
  TypeId refine(llvm::Type *T, Term Self);

  /// \p Origin is a pointer, or a vector of them.
  TypeId pointerTo(TypeId Pointee, llvm::Type *Origin) {
    TypeId First = Types[Pointee].FirstPointer;
    return origin(First) == Origin ? First : buildPointer(Pointee, Origin);
  }
  /// \p Origin is anything but a pointer.
  TypeId compose(llvm::Type *Origin, llvm::ArrayRef<TypeId> Parts);

  llvm::Type *origin(TypeId T) const { return Types[T].Origin; }
  /// Whether values of this type may need a cast.
  bool isCastable(TypeId T) const { return Types[T].IsCastable; }
  /// As Type::subtypes() orders them, and for a pointer its pointee.
  llvm::ArrayRef<TypeId> parts(TypeId T) {
    if (LLVM_UNLIKELY(Types[T].IsUnfinished))
      finishStruct(T);
    return Types[T].Parts;
  }
  /// What a pointer, or each of a vector of pointers, points to.
  TypeId pointee(TypeId T) const { return Types[T].Pointee; }
  TypeId element(TypeId T, unsigned Index) {
    return parts(T)[origin(T)->isStructTy() ? position(T, Index) : 0];
  }
  /// Where the element \p Index of the origin is, once padding has been added.
  unsigned position(TypeId T, unsigned Index) {
    return isPadded(T) ? Positions.find(origin(T))->second[Index] : Index;
  }
  bool isPadded(TypeId T) {
    return parts(T).size() > origin(T)->getNumContainedTypes() &&
           origin(T)->isStructTy();
  }
  /// \p T or the leading element of it whose origin is \p Origin, or 0.
  TypeId leading(TypeId T, llvm::Type *Origin) {
    while (origin(T) != Origin) {
      if (!leadingElement(origin(T)))
        return 0;
      T = parts(T)[0];
    }
    return T;
  }

  /// The type of \p GEP, given the type that it indexes. Calls \p Moved with
  /// each operand that names a field behind added padding, and its new value.
  TypeId
  resultOf(const llvm::GEPOperator &GEP, TypeId Source,
           llvm::function_ref<void(unsigned Operand, unsigned Field)> Moved);

  /// Indices that lead \p Offset bytes on from a \p Base, to a \p Wanted if
  /// that is not 0. The path starts from another type if it has to.
  Path pathTo(TypeId Base, int64_t Offset, TypeId Wanted);
  /// How many zero indices turn a \p From into a \p To, or 0 if none do.
  unsigned numZerosBetween(TypeId From, TypeId To);

  /// The type's number in the file. Only types with one are written.
  uint32_t number(TypeId T) {
    if (LLVM_UNLIKELY(!Types[T].Position))
      place(T, 0);
    return Types[T].Position - 1;
  }
  uint32_t number(llvm::Type *T) { return number(of(T)); }
  void write(Bitstream &Out);

  TypeId byte() const { return Byte; }
  TypeId int32() const { return Int32; }

private:
  struct Info {
    llvm::Type *Origin = nullptr;
    llvm::ArrayRef<TypeId> Parts;
    TypeId Pointee = 0, FirstPointer = 0;
    uint32_t Position = 0; ///< Its number plus one.
    bool IsCastable = false, IsBeingPlaced = false;
    bool IsUnfinished = false; ///< A named struct whose parts are not known.
    bool IsMeasured = false;
    uint32_t Size = 0;
  };

  TypeId add(llvm::Type *Origin, llvm::ArrayRef<TypeId> Parts);
  TypeId build(llvm::Type *T);
  TypeId buildPointer(TypeId Pointee, llvm::Type *Origin);
  bool buildFields(llvm::Type *T, llvm::SmallVectorImpl<TypeId> &Parts);
  bool holdsWideInteger(llvm::Type *T);
  void pad(llvm::Type *T, llvm::SmallVectorImpl<TypeId> &Parts);
  void finishStruct(TypeId T);
  uint64_t sizeOf(TypeId T);
  uint64_t measure(TypeId T);
  bool descend(Path &P, int64_t Offset, TypeId Wanted);
  void place(TypeId T, unsigned Nesting);
  void writeType(Bitstream &Out, TypeId T, Abbreviation Name);

  const llvm::DataLayout *Layout;
  Pointees &Inferred;
  Refusals &Refused;
  llvm::SmallVector<Info, 0> Types;
  llvm::BumpPtrAllocator Storage;
  /// Holds 0 for a type that is being built.
  llvm::DenseMap<llvm::Type *, TypeId> Plain;
  llvm::DenseMap<std::pair<llvm::Type *, llvm::ArrayRef<TypeId>>, TypeId>
      Composed;
  llvm::DenseMap<llvm::Type *, llvm::SmallVector<unsigned>> Positions;
  llvm::DenseMap<llvm::Type *, bool> HoldsWideInteger;
  llvm::SmallPtrSet<llvm::Type *, 8> Results;
  llvm::SmallVector<TypeId, 0> OfTerm, Order, Deferred;
  unsigned Depth = 0, PointerDepth = 0;
  TypeId Byte, Int32;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_TYPETABLE_H
