//===- strait/Writer.h - Write a module as old bitcode ----------*- C++ -*-===//
//
//   SmallVector<char, 0> Bitcode;
//   if (Error Refusals = strait::writeBitcode(M, Bitcode, {Format::LLVM7}))
//     logAllUnhandledErrors(std::move(Refusals), errs());
//
// Old bitcode has typed pointers. The writer infers every pointee and adds a
// bitcast only where two uses of a pointer disagree. Where a consumer's ABI
// demands a certain pointee, state it with the functions below. They take
// types built with llvm::TypedPointerType, in which a plain `ptr` leaves that
// pointee to inference. Statements are kept in the module as metadata, so they
// survive printing and stock opt, and are never written to the bitcode:
//
//   !strait.types = !{!0, !1}
//   !strait.structs = !{!2}
//   !uses = !{!3}
//
//   !0 = !{ptr @f, !{!"function", !4, i32 poison, !5}} ; i8* @f(i32, %T*)
//   !1 = !{ptr @g, !5}                                 ; @g holds a %T*
//   !2 = !{%S poison, i32 poison, !4}                  ; %S = type {i32, i8*}
//   !3 = !{!{!"strait.typed", ptr undef, !5}}          ; !{%T* undef}
//   !4 = !{ptr poison, i8 poison}
//   !5 = !{ptr poison, %T poison}
//
// A type is spelled as one of:
//
//   T poison                    T, with any pointees in it inferred
//   null                        void
//   !{T poison, TYPE...}        the pointer, array, vector or struct T, with
//                               its pointee, element or fields restated
//   !{!"function", TYPE...}     a result and parameters; "vararg" if variadic
//   !{!"opaque", !"NAME"}       the struct NAME, which has no body
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_H
#define STRAIT_WRITER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string>

namespace llvm {
class Constant;
class GlobalObject;
class MDNode;
class Module;
class StructType;
class Type;
} // namespace llvm

namespace strait {

/// The LLVM releases whose bitcode can be written, oldest first.
enum class Format : uint8_t { LLVM3_7, LLVM5, LLVM7, LLVM14 };

/// Reads "3.7", "5", "7" or "14"; the last three may end in ".0".
std::optional<Format> parseFormat(llvm::StringRef Name);
llvm::StringRef formatName(Format F);

struct WriteOptions {
  Format Target = Format::LLVM3_7;
  /// Written unchecked, in place of the module's data layout.
  std::optional<std::string> DataLayout = std::nullopt;
  /// If false, the module is left as it was, at the cost of copying those
  /// functions that have something to lower.
  bool InPlace = true;
};

/// One construct that cannot be written. It prints as
/// `file:line:col: error: in function 'f': message`, less what is unknown.
class Refusal : public llvm::ErrorInfo<Refusal> {
public:
  static char ID;

  std::string Message;  ///< Names the construct.
  std::string Function; ///< Empty outside functions.
  std::string File;     ///< From debug info, or else the module's name.
  unsigned Line = 0;    ///< Zero without debug info.
  unsigned Column = 0;

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;
};

/// Appends \p M, which must pass LLVM's verifier, to \p Out. On failure the
/// error lists every Refusal, and \p Out is as it was.
///
/// By default, what the format lacks is first lowered in place, so \p M may
/// change. Either way it still verifies and means the same.
llvm::Error writeBitcode(llvm::Module &M, llvm::SmallVectorImpl<char> &Out,
                         const WriteOptions &Options = {});

/// States the type of a function, or of the value that a variable holds.
/// The last statement counts. One is ignored once a pass has changed the type
/// that it describes.
void stateType(llvm::GlobalObject &Object, llvm::Type *Typed);

/// The type stated for each function and variable that has one.
llvm::DenseMap<const llvm::GlobalObject *, llvm::Type *>
statedTypes(const llvm::Module &M);

/// States the types of all the fields of the named struct \p Struct.
void stateFields(llvm::Module &M, llvm::StructType *Struct,
                 llvm::ArrayRef<llvm::Type *> Typed);

/// A node that, as an operand of another, is written as \p Pointer with the
/// type \p Typed. Without it, a global in metadata has its own type, and null
/// and undef point to i8.
llvm::MDNode *typedConstant(llvm::Constant *Pointer, llvm::Type *Typed);

} // namespace strait

#endif // STRAIT_WRITER_H
