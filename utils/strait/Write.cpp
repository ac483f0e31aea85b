//===- Write.cpp - strait write -------------------------------------------===//

#include "Command.h"
#include "writer/Dispatch.h"
#include "writer/OutputFile.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

/// Prints why, and returns null, unless the file holds a valid module.
static std::unique_ptr<Module> load(const MemoryBuffer &File,
                                    LLVMContext &Context) {
  // The upgrade aborts on an invalid module, so its work is done below.
  cl::getRegisteredOptions()["disable-auto-upgrade-debug-info"]->addOccurrence(
      0, "", "true");
  StringRef Text = File.getBuffer(), Name = File.getBufferIdentifier();
  Text.consume_front("\xEF\xBB\xBF");
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIR({Text, Name}, Problem, Context);
  if (!M) {
    Problem.print(nullptr, errs());
    return nullptr;
  }
  std::string Faults;
  raw_string_ostream Report(Faults);
  bool HasBadDebugInfo = false;
  if (!verifyModule(*M, &Report, &HasBadDebugInfo)) {
    if (getDebugMetadataVersionFromModule(*M) != DEBUG_METADATA_VERSION &&
        StripDebugInfo(*M)) {
      WithColor::warning(errs(), Name)
          << "debug info is ignored: \"Debug Info Version\" is not 3\n";
      HasBadDebugInfo = verifyModule(*M);
    }
    if (!HasBadDebugInfo)
      return M;
  }
  WithColor::error(errs(), Name) << "the module is not valid: " << Faults;
  return nullptr;
}

ExitCode strait::runWrite(Arguments Args) {
  cl::SubCommand Command("write", "Write a module as old bitcode");
  cl::opt<std::string> Input(cl::sub(Command), cl::Positional, cl::Required,
                             cl::desc("FILE"));
  cl::opt<std::string> Output(cl::sub(Command), "o", cl::Required,
                              cl::value_desc("file"),
                              cl::desc("Where to write; - is standard output"));
  cl::opt<std::string> FormatName(
      cl::sub(Command), "format", cl::init(DefaultFormat.str()),
      cl::desc("3.7 (the default), 5, 7, 14 or dxil"));
  if (!parseArguments(Command, Args))
    return ExitCode::BadCall;
  Expected<WriteFunction> Write = findWriter(FormatName);
  if (!Write)
    return fail(Write.takeError());
  auto File = MemoryBuffer::getFileOrSTDIN(Input);
  if (!File)
    return fail(createFileError(Input, File.getError()));

  LLVMContext Context;
  std::unique_ptr<Module> M = load(**File, Context);
  if (!M)
    return ExitCode::BadInput;
  File->reset();
  SmallVector<char, 0> Bytes;
  if (Error Refusals = (*Write)(*M, Bytes)) {
    logAllUnhandledErrors(std::move(Refusals), errs());
    return ExitCode::BadInput;
  }
  Error Failure = writeFile(Output, {Bytes.data(), Bytes.size()});
  return Failure ? fail(createFileError(Output, std::move(Failure)))
                 : ExitCode::Success;
}
