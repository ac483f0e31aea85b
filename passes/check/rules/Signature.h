//===- Signature.h - The type rules of one intrinsic ------------*- C++ -*-===//
//
// An intrinsic has one rule for each result and each parameter. Some rules
// leave the type open: those are its overloads. The others are fixed, or follow
// from an overload. So a choice of overloads decides every type, and a
// signature is valid if the overloads read from it lead back to it.
//
// Only Signature.cpp knows LLVM's descriptors, which change between releases.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_PASSES_CHECK_RULES_SIGNATURE_H
#define STRAIT_PASSES_CHECK_RULES_SIGNATURE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Intrinsics.h"

#include <optional>
#include <string>

namespace strait::check {

/// One type for each overload, in the order of the name's suffixes.
using Overloads = llvm::SmallVector<llvm::Type *, 4>;

/// What one result or parameter must be.
struct TypeRule {
  enum class Form : uint8_t {
    Fixed,
    // These choose the overload Slot.
    Any,
    AnyInteger,
    AnyFloat,
    AnyVector,
    AnyPointer,
    AnyPointers, ///< A vector as long as the overload Number.
    // These follow from the overload Slot.
    Same,
    Extended,
    Truncated,
    Fraction,   ///< It has one in Number of the elements.
    Subdivided, ///< Each element is cut into Number.
    Element,
    AsIntegers,
  };

  Form Is = Form::Fixed;
  llvm::Type *Ty = nullptr;
  unsigned Slot = 0;
  unsigned Number = 0;
  /// If set, the above is the element, and this overload gives the length.
  std::optional<unsigned> LanesOf = std::nullopt;

  bool chooses() const { return Is >= Form::Any && Is <= Form::AnyPointers; }
};

struct Mismatch {
  std::optional<unsigned> Argument;
  std::string Message;
  std::string Expected;
  std::string Found;
};

class Signature {
public:
  Signature(llvm::Intrinsic::ID ID, llvm::LLVMContext &Context);

  unsigned numOverloads() const { return Choosers.size(); }

  /// The overloads of \p Ty, if it is valid.
  std::optional<Overloads> match(llvm::FunctionType *Ty) const;
  /// The type that \p Choice leads to, or null if it leads to none.
  llvm::FunctionType *instantiate(llvm::ArrayRef<llvm::Type *> Choice) const;
  /// The overloads that leave least wrong with \p Ty, which may be null. A tie
  /// goes to \p Hints, which may be short or hold nulls.
  Overloads guess(llvm::FunctionType *Ty,
                  llvm::ArrayRef<llvm::Type *> Hints) const;
  /// How \p Ty differs from what \p Choice leads to.
  llvm::SmallVector<Mismatch>
  compare(llvm::FunctionType *Ty, llvm::ArrayRef<llvm::Type *> Choice) const;

  // A place is an index into the results, followed by the parameters.
  unsigned numPlaces() const { return Rules.size(); }
  bool isVarArg() const { return VarArg; }
  std::optional<unsigned> argumentAt(unsigned Place) const;
  std::optional<unsigned> overloadAt(unsigned Place) const;
  /// "result", "argument 2".
  std::string nameOf(unsigned Place) const;
  /// "a pointer", "one i1 per element of argument 1".
  std::string ruleOf(unsigned Place) const;

private:
  Overloads typesOf(llvm::FunctionType *Ty) const;
  llvm::Type *typeAt(unsigned Place, llvm::ArrayRef<llvm::Type *> Choice) const;
  llvm::Type *resultOf(llvm::ArrayRef<llvm::Type *> Types) const;
  Mismatch mismatchAt(unsigned Place, llvm::Type *Found,
                      llvm::ArrayRef<llvm::Type *> Choice) const;

  llvm::LLVMContext &Context;
  llvm::SmallVector<TypeRule, 8> Rules;
  /// For each overload, the place that chooses it.
  llvm::SmallVector<unsigned, 4> Choosers;
  unsigned NumResults = 1;
  bool ReturnsStruct = false;
  bool VarArg = false;
};

} // namespace strait::check

#endif // STRAIT_PASSES_CHECK_RULES_SIGNATURE_H
