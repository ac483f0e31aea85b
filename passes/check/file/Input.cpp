//===- Input.cpp - Files that LLVM's readers cannot be given --------------===//

#include "Input.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

#include <array>
#include <climits>

using namespace llvm;
using namespace strait;
using namespace strait::check;

std::optional<StringRef> check::textIn(StringRef Bytes, std::string &Storage) {
  if (Bytes.size() >= 4 && isBitcode(Bytes.bytes_begin(), Bytes.bytes_end()))
    return std::nullopt;
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Storage))
    Bytes = Storage;
  Bytes.consume_front("\xEF\xBB\xBF");
  return Bytes;
}

void check::forEachInCode(StringRef Source, StringRef Wanted,
                          function_ref<void(size_t)> Visit) {
  std::array<bool, UCHAR_MAX + 1> Stops = {};
  for (unsigned char C : (Wanted + "\";/").str())
    Stops[C] = true;
  auto IsStop = [&](unsigned char C) { return Stops[C]; };
  for (StringRef Rest = Source; !Rest.empty();) {
    Rest = Rest.substr(find_if(Rest, IsStop) - Rest.begin());
    if (Rest.consume_front("\"")) {
      Rest = Rest.split('"').second;
    } else if (Rest.consume_front("/*")) {
      Rest = Rest.split("*/").second;
    } else if (Rest.consume_front(";")) {
      Rest = Rest.drop_until([](char C) { return C == '\n' || C == '\r'; });
    } else if (!Rest.empty()) {
      if (Rest.front() != '/')
        Visit(Rest.data() - Source.data());
      Rest = Rest.drop_front();
    }
  }
}

std::optional<SyntaxError> check::screenText(StringRef Source) {
  if (Source.contains('\0'))
    return SyntaxError{"this is neither LLVM bitcode nor text"};
  if (Source.ltrim().empty())
    return SyntaxError{"the file is empty"};

  // The parser recurses into each bracket.
  constexpr int DeepestNesting = 1000;
  int Depth = 0;
  std::optional<SyntaxError> TooDeep;
  forEachInCode(Source, "([{<>}])", [&](size_t At) {
    Depth += is_contained({'(', '[', '{', '<'}, Source[At]) ? 1 : -1;
    if (Depth > DeepestNesting && !TooDeep)
      TooDeep = {
          formatv("brackets are nested more than {0} deep", DeepestNesting),
          At};
  });
  return TooDeep;
}

SyntaxError check::explainFailure(const SMDiagnostic &Failure, StringRef Source,
                                  StringRef Parsed, const Module &Part) {
  std::string Message = Failure.getMessage().str();
  if (!Failure.getLoc().isValid())
    return {Message};
  size_t Offset = Failure.getLoc().getPointer() - Parsed.data();
  if (Source.substr(Offset).find_first_of(" \t\r\n") == StringRef::npos ||
      Source.substr(Offset).trim().empty() ||
      StringRef(Message).starts_with("end of file"))
    return {"the file ends too early: " + Message};
  if (Message == "expected top-level entity" && Part.empty() &&
      Part.global_empty() && Part.getTargetTriple().empty())
    return {formatv("this is not LLVM IR: line {0} starts nothing that a "
                    "module can hold",
                    Failure.getLineNo())};
  return {Message, Offset};
}

std::string check::explainFailure(Error Failure) {
  return "the bitcode is truncated or damaged: " + toString(std::move(Failure));
}

std::optional<std::string> check::readGuarded(function_ref<void()> Read) {
  // To upgrade debug info, a reader runs the verifier, and aborts if that
  // fails. There is no other switch for this.
  cl::getRegisteredOptions()["disable-auto-upgrade-debug-info"]->addOccurrence(
      0, "", "true");
  std::string Reason = "it crashes LLVM";
  auto Abandon = [](void *Reason, const char *Why, bool) {
    *static_cast<std::string *>(Reason) = Why;
    sys::Process::Exit(1);
  };
  ScopedFatalErrorHandler OnFatalError(Abandon, &Reason);
  install_bad_alloc_error_handler(Abandon, &Reason);
  CrashRecoveryContext::Enable();
  bool Survived = CrashRecoveryContext().RunSafely(Read);
  CrashRecoveryContext::Disable();
  remove_bad_alloc_error_handler();
  if (Survived)
    return std::nullopt;
  return "the file is damaged: " + Reason;
}
