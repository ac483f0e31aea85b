//===- Scanner.h - The first walk over a function ---------------*- C++ -*-===//

#ifndef STRAIT_WRITER_FUNCTIONS_SCANNER_H
#define STRAIT_WRITER_FUNCTIONS_SCANNER_H

#include "writer/functions/Tape.h"
#include "writer/lowering/Copies.h"
#include "writer/lowering/Legalize.h"
#include "writer/records/Tables.h"

namespace strait::writer {

/// Lowers a function, notes all that it mentions and what it says of pointees,
/// and records it on a tape.
class Scanner {
public:
  /// Unless \p InPlace, the module is as it was once the scanner is destroyed,
  /// and its tapes are of no use after that.
  Scanner(Tables &T, bool InPlace)
      : T(T), Legal(T.M, T.Target, T.Refused), Locations(T.Target, T.Refused) {
    if (!InPlace)
      Copied.emplace(T.M);
  }

  Tape scan(llvm::Function &F);

private:
  llvm::Function &listLegalSteps(llvm::Function &F);
  void listSteps(llvm::Function &F);
  void listBlock(llvm::BasicBlock &Block);
  void markBlock(llvm::BasicBlock &Block);
  IntrinsicTable::Choice choose(llvm::Instruction &I);
  bool bypass(const llvm::Instruction &Freeze);

  LLVM_ATTRIBUTE_ALWAYS_INLINE Ref refer(const llvm::Value *V) {
    uint32_t Known = Refs[V];
    return LLVM_LIKELY(Known) ? Ref(Known) : referToNew(V);
  }
  Ref referToNew(const llvm::Value *V);
  Ref refer(const llvm::Metadata *MD);
  void push(llvm::User::const_op_range Operands);
  void push(Ref R) { Words.push_back(R.bits()); }
  void push(MetadataId Id) { Words.push_back(static_cast<uint32_t>(Id)); }
  /// The pointee of an operand of the current entry.
  Term pointeeOf(unsigned Operand) const;

  void begin();
  void end(Entry::Kind Kind, const llvm::DILocation *Location);
  void recordLocation(const llvm::DILocation &Location);
  void recordAttachments();
  llvm::ArrayRef<const llvm::ValueName *> listNames(const llvm::Function &F);
  void recordDebugCalls(const llvm::Instruction &I);
  void recordInstruction(const Step &S);
  void recordCall(const llvm::CallBase &Call, Term Result);
  void recordOldCall(const llvm::Instruction &I, const Step &S);
  void infer(const llvm::Instruction &I, Term Result);
  void inferAccess(unsigned Address, llvm::Type *Accessed, Term Value);
  void inferCall(llvm::FunctionType &Signature, Term Result);
  const llvm::DILocation *locationOf(const llvm::Instruction &I);

  Tables &T;
  Legalizer Legal;
  std::optional<Copies> Copied;
  Variables Locations;
  /// The Ref of each operand that has been met lately. Values are allocated one
  /// by one at a multiple of 16 bytes, except for arguments, which are larger.
  AddressMap<32> Refs{T.Storage};
  static_assert(sizeof(llvm::Value) > 16 && sizeof(llvm::Argument) >= 32);

  // These are for the current function.
  llvm::SmallVector<Step, 0> Steps;
  llvm::SmallVector<BlockSteps, 0> Blocks;
  llvm::SmallVector<uint32_t, 0> Positions, Words;
  llvm::SmallVector<llvm::Instruction *, 0> ToLower;
  llvm::SmallVector<uint32_t, 0> Annotated; ///< Steps that have attachments.
  std::vector<Attachments> Found;
  llvm::SmallVector<Attachment, 0> Attached;
  const llvm::DILocation *LastLocation = nullptr;
  llvm::DISubprogram *Subprogram = nullptr;
  size_t EntryStart = 0;
  Term Returned = 0;
  bool DropsAliasScopes = false, IsNumberedInOrder = true;
};

} // namespace strait::writer

#endif // STRAIT_WRITER_FUNCTIONS_SCANNER_H
