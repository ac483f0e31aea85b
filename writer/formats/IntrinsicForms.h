//===- IntrinsicForms.h - Which intrinsics each format has ------*- C++ -*-===//

#ifndef STRAIT_WRITER_FORMATS_INTRINSICFORMS_H
#define STRAIT_WRITER_FORMATS_INTRINSICFORMS_H

#include "writer/formats/Features.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"

namespace strait::writer {

/// How an intrinsic is written from one format on, until a later form.
struct IntrinsicForm {
  llvm::Intrinsic::ID Id;
  Format First;
  /// The types that end the name: `*` for those that LLVM 22 uses, or else a
  /// digit for each old parameter, counting from 1, or 0 for the result.
  llvm::StringLiteral Suffix = "*";
  /// The old operands, if they differ: a digit for each operand of the call,
  /// `a` for its alignment and `s` for the size of the object it is given. `-`
  /// stands for none.
  llvm::StringLiteral Operands = "";
  /// A letter for each pointer in the old signature, unless all point to i8:
  /// `b` for i8, `l` for i64, `p` for i8*, `v` for the vector moved and `e` for
  /// its element.
  llvm::StringLiteral Pointees = "";
  /// If there is one, calls that fail this test do not have this form.
  bool (*Fits)(const llvm::CallBase &) = nullptr;
  /// The name without its suffix, if it differs.
  llvm::StringLiteral Name = "";
};

inline bool isScalable(const llvm::CallBase &Call) {
  return any_of(Call.getFunctionType()->subtypes(),
                [](llvm::Type *T) { return T->isScalableTy(); });
}

/// The newest form in \p Target, if there is one.
const IntrinsicForm *formOf(llvm::Intrinsic::ID Id, Format Target);

/// The oldest format that has a form for \p Call.
Since firstWithForm(const llvm::CallBase &Call);

/// Whether a call that has no form can be left out.
bool isHint(llvm::Intrinsic::ID Id);

} // namespace strait::writer

#endif // STRAIT_WRITER_FORMATS_INTRINSICFORMS_H
