//===- Write.cpp - strait write -------------------------------------------===//

#include "Command.h"
#include "passes/check/Wording.h"
#include "passes/check/file/Input.h"
#include "strait/Check.h"
#include "writer/driver/Dispatch.h"
#include "writer/driver/OutputFile.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

static std::nullptr_t refuse(StringRef Name, StringRef Why) {
  WithColor::error(errs(), check::printable(Name))
      << check::printable(Why) << '\n';
  return nullptr;
}

static std::unique_ptr<Module> parse(MemoryBufferRef File,
                                     LLVMContext &Context) {
  StringRef Name = File.getBufferIdentifier();
  std::string Storage;
  std::optional<StringRef> Text = check::textIn(File.getBuffer(), Storage);
  if (!Text) {
    Expected<std::unique_ptr<Module>> M = parseBitcodeFile(File, Context);
    return M ? std::move(*M)
             : refuse(Name, check::explainFailure(M.takeError()));
  }
  if (std::optional<check::SyntaxError> Why = check::screenText(*Text))
    return refuse(Name, Why->Message);

  auto M = std::make_unique<Module>(Name, Context);
  SMDiagnostic Problem;
  if (!parseAssemblyInto({*Text, Name}, M.get(), nullptr, Problem))
    return M;
  check::SyntaxError Why = check::explainFailure(Problem, *Text, *Text, *M);
  if (!Why.Offset)
    return refuse(Name, Why.Message);
  Problem.print(nullptr, errs());
  return nullptr;
}

/// Like LLVM's reader, this first drops debug info of an unknown version.
static Error verify(Module &M, StringRef Name) {
  bool HasBadDebugInfo = false;
  if (Error Faults = verifyModuleSafely(M, &HasBadDebugInfo))
    return Faults;
  if (getDebugMetadataVersionFromModule(M) != DEBUG_METADATA_VERSION &&
      StripDebugInfo(M))
    WithColor::warning(errs(), Name)
        << "debug info is ignored: \"Debug Info Version\" is not 3\n";
  return HasBadDebugInfo ? verifyModuleSafely(M) : Error::success();
}

/// Prints why, and returns null, unless the file holds a valid module.
static std::unique_ptr<Module> load(const MemoryBuffer &File,
                                    LLVMContext &Context) {
  StringRef Name = File.getBufferIdentifier();
  std::unique_ptr<Module> M = parse(File, Context);
  if (!M)
    return nullptr;
  Error Faults = verify(*M, Name);
  if (!Faults)
    return M;
  WithColor::error(errs(), Name) << toString(std::move(Faults)) << '\n';
  return nullptr;
}

ExitCode strait::runWrite(Arguments Args) {
  cl::SubCommand Command("write", "Write a module as old bitcode");
  cl::opt<std::string> Input(cl::sub(Command), cl::Positional, cl::Required,
                             cl::desc("FILE"));
  cl::opt<std::string> Output(cl::sub(Command), "o", cl::Required,
                              cl::value_desc("file"),
                              cl::desc("Where to write; - is standard output"));
  std::string FormatHelp =
      ("One of " + AllFormats + "; the default is " + DefaultFormat).str();
  cl::opt<std::string> FormatName(cl::sub(Command), "format",
                                  cl::init(DefaultFormat.str()),
                                  cl::desc(FormatHelp));
  if (!parseArguments(Command, Args))
    return ExitCode::BadCall;
  Expected<WriteFunction> Write = findWriter(FormatName);
  if (!Write)
    return fail(Write.takeError());
  auto File = MemoryBuffer::getFileOrSTDIN(Input);
  if (!File)
    return fail(createFileError(Input, File.getError()));

  auto Context = std::make_unique<LLVMContext>();
  std::unique_ptr<Module> M;
  if (std::optional<std::string> Crash =
          check::readGuarded([&] { M = load(**File, *Context); })) {
    refuse((*File)->getBufferIdentifier(), *Crash);
    BuryPointer(std::move(Context)); // Its destructor would crash too.
  }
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
