//===- Check.h - Find faults in the use of intrinsics -----------*- C++ -*-===//
//
//   for (const strait::Finding &F : strait::checkModule(M))
//     llvm::errs() << F << '\n';
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_CHECK_H
#define STRAIT_CHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetOptions.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Function;
class GlobalValue;
class Instruction;
class Module;
class TargetMachine;
class raw_ostream;
} // namespace llvm

namespace strait {

enum class FindingKind : uint8_t {
#define STRAIT_FINDING(Id, Name, Summary) Id,
#include "strait/Findings.def"
};

/// The stable name of a kind, such as "missing-feature".
llvm::StringRef nameOf(FindingKind Kind);
llvm::StringRef summaryOf(FindingKind Kind);
/// The inverse of nameOf. The error lists the names.
llvm::Expected<FindingKind> parseFindingKind(llvm::StringRef Name);

enum class Severity : uint8_t { Warning, Error };

/// A place in the front end's source, taken from debug info.
struct SourcePosition {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0; ///< 0 if unknown.
};

/// One fault. Its pointers are into the module that was checked.
struct Finding {
  FindingKind Kind = FindingKind::NotChecked;
  Severity Level = Severity::Error;

  /// The declaration or definition at fault. Null if the fault is in one
  /// instruction, or in the module as a whole.
  const llvm::GlobalValue *Global = nullptr;
  /// The instruction at fault, or else the first that uses Global.
  const llvm::Instruction *Inst = nullptr;
  /// The argument at fault, counted from 0.
  std::optional<unsigned> Argument = std::nullopt;

  std::string Message = {}; ///< One line that is complete by itself.
  std::string Expected = {};
  std::string Found = {};
  std::string Fix = {}; ///< Empty if none is known.

  /// The function that holds Inst, or else Global if that has a body.
  const llvm::Function *function() const;
  std::optional<SourcePosition> sourcePosition() const;
  /// The message, the fix and the name, on one line.
  std::string text() const;
};

/// Prints the position, the severity and the text.
llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Finding &F);

/// The target machine that is to compile a module. Its triple is the module's.
struct Machine {
  std::string CPU;
  std::string Features;
  std::string ABI;
  llvm::CodeGenOptLevel OptLevel = llvm::CodeGenOptLevel::Default;
  llvm::FloatABI::ABIType FloatABI = llvm::FloatABI::Default;
  std::optional<llvm::Reloc::Model> Relocation;
  std::optional<llvm::CodeModel::Model> CodeModel;
  llvm::VectorLibrary VectorLibrary = llvm::VectorLibrary::NoLibrary;
  std::optional<bool> EmulatedTLS; ///< By default, as the triple has it.

  static Machine of(const llvm::TargetMachine &TM);
};

/// What lies between a module and the back end.
enum class Stage : uint8_t {
  File,      ///< LLVM's reader, which upgrades old forms, and the optimizer.
  Built,     ///< The optimizer.
  Optimized, ///< The removal of dead functions.
  Final,     ///< Nothing.
};

struct CheckOptions {
  Stage At = Stage::Built;
  Machine Target;

  bool Intrinsics = true; ///< Check signatures, names and calls.
  bool Operands = true;   ///< Check operand rules, and run the verifier.
  /// Ask the back end. Without the two above, the module must be valid.
  bool Backend = true;

  bool WarningsAreErrors = false;
  std::vector<FindingKind> Disabled;

  /// If the functions with a doubtful call have up to this many instructions,
  /// the back end compiles them all. Otherwise it compiles the smallest few,
  /// and those with a call that fails when it is compiled alone.
  unsigned SmallModule = 5000;

  /// The path of strait-backend. By default it is in ../libexec, seen from the
  /// program or shared library that holds this code, or from its run path.
  std::string BackendProgram;

  /// Parses the parameters of `strait-check<werror;no-backend>`.
  llvm::Error parse(llvm::StringRef Parameters);
};

/// Returns all findings, in the module's order. The module may be invalid, and
/// is left as it was. Modules in different contexts may be checked at once.
std::vector<Finding> checkModule(const llvm::Module &M,
                                 const CheckOptions &Options = {});

bool hasErrors(llvm::ArrayRef<Finding> Findings);

/// llvm::verifyModule, but it survives a malformed module flag, and the error
/// holds the verifier's text. It is the cheap way to guard a writer.
llvm::Error verifyModuleSafely(const llvm::Module &M,
                               bool *BrokenDebugInfo = nullptr);

/// Describes the signature and the overload rules of an intrinsic.
llvm::Expected<std::string> explainIntrinsic(llvm::StringRef Name);

} // namespace strait

#endif // STRAIT_CHECK_H
