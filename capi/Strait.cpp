//===- Strait.cpp - The C API ---------------------------------------------===//

#include "strait-c/Strait.h"

#include "strait/Check.h"
#include "writer/driver/Dispatch.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace strait;

struct StraitOpaqueFindings {
  BumpPtrAllocator Strings;
  std::vector<StraitFinding> Items;
};

static StraitFinding toC(const Finding &F, StringSaver Saver) {
  auto Save = [&](StringRef Text) { return Saver.save(Text).data(); };
  SourcePosition At = F.sourcePosition().value_or(SourcePosition());
  return {.Name = Save(nameOf(F.Kind)),
          .Text = Save(to_string(F)),
          .Message = Save(F.Message),
          .Expected = Save(F.Expected),
          .Found = Save(F.Found),
          .Fix = Save(F.Fix),
          .File = Save(At.File),
          .Line = At.Line,
          .Column = At.Column,
          .IsError = F.Level == Severity::Error,
          .Argument = F.Argument ? static_cast<int>(*F.Argument) : -1,
          .Global = wrap(F.Global),
          .Instruction = wrap(F.Inst)};
}

LLVMErrorRef StraitCheckModule(LLVMModuleRef Module,
                               LLVMTargetMachineRef Machine,
                               const char *Parameters,
                               StraitFindingsRef *Findings) {
  if (Findings)
    *Findings = nullptr;
  if (!Module || !Findings)
    return wrap(createStringError("Module and Findings must not be null"));
  CheckOptions Options;
  if (Error Failure = Options.parse(Parameters))
    return wrap(std::move(Failure));
  // LLVM has no public unwrap for this type.
  if (Machine)
    Options.Target = Machine::of(*reinterpret_cast<TargetMachine *>(Machine));

  *Findings = new StraitOpaqueFindings;
  for (const Finding &F : checkModule(*unwrap(Module), Options))
    (*Findings)->Items.push_back(toC(F, (*Findings)->Strings));
  return LLVMErrorSuccess;
}

const StraitFinding *StraitGetFinding(StraitFindingsRef Findings,
                                      size_t Index) {
  return Findings && Index < Findings->Items.size() ? &Findings->Items[Index]
                                                    : nullptr;
}

void StraitDisposeFindings(StraitFindingsRef Findings) { delete Findings; }

LLVMErrorRef StraitWriteModule(LLVMModuleRef Module, const char *Format,
                               unsigned Flags, LLVMMemoryBufferRef *Buffer) {
  if (Buffer)
    *Buffer = nullptr;
  if (!Module || !Buffer)
    return wrap(createStringError("Module and Buffer must not be null"));
  if (Flags & ~(StraitWriteInPlace | StraitWriteVerified))
    return wrap(createStringError("unknown flags; there are StraitWriteInPlace "
                                  "and StraitWriteVerified"));
  Expected<writer::WriteFunction> Write =
      writer::findWriter(Format, Flags & StraitWriteInPlace);
  if (!Write)
    return wrap(Write.takeError());
  llvm::Module &M = *unwrap(Module);
  if (Error Faults = Flags & StraitWriteVerified ? Error::success()
                                                 : verifyModuleSafely(M))
    return wrap(std::move(Faults));

  SmallVector<char, 0> Bytes;
  if (Error Refusals = (*Write)(M, Bytes))
    return wrap(std::move(Refusals));
  *Buffer = wrap(new SmallVectorMemoryBuffer(std::move(Bytes)));
  return LLVMErrorSuccess;
}
