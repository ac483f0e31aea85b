//===- Text.cpp - Read textual IR just as it is written -------------------===//

#include "Text.h"

#include "Disguise.h"
#include "passes/check/Wording.h"
#include "passes/check/rules/Names.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

static int nesting(lltok::Kind Token) {
  using namespace lltok;
  return is_contained({lparen, lsquare, lbrace, less}, Token) -
         is_contained({rparen, rsquare, rbrace, greater}, Token);
}

TextFile::TextFile(StringRef Source) : Source(Source), Hidden(Source) {
  Lines.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Source), SMLoc());
}

/// Whether the keyword that starts a function is at \p At.
static bool startsFunction(StringRef Source, size_t At) {
  auto Joins = [](char C) {
    return isAlnum(C) || StringRef("-$._%@!:").contains(C);
  };
  StringRef Rest = Source.substr(At);
  return (Rest.consume_front("declare") || Rest.consume_front("define")) &&
         !(At && Joins(Source[At - 1])) && !Rest.empty() &&
         !Joins(Rest.front());
}

void TextFile::noteGlobal(size_t At, bool InHeader, LLVMContext &Context) {
  // The parser will report what the lexer cannot read.
  SMDiagnostic Ignored;
  LLLexer Lexer(Source.substr(At), Lines, Ignored, Context);
  if (Lexer.Lex() != lltok::GlobalVar)
    return;
  std::string Name = Lexer.getStrVal();
  lltok::Kind Next = Lexer.Lex();
  if (InHeader || Next == lltok::equal)
    Globals.try_emplace(Name, At);
  size_t Start = At + 1 + (Source[At + 1] == '"');
  if (Source.substr(Start).starts_with("llvm.")) {
    ReservedName &Entry = Reserved[Name];
    Entry.Offsets.push_back(Start);
    Entry.IsFunction |= Next == lltok::lparen;
  }
}

/// The parser skips every kind of entry in a ThinLTO summary but this one.
void TextFile::relabelSummary(size_t At) {
  constexpr StringLiteral Refused = "typeidCompatibleVTable:";
  constexpr StringLiteral Skipped = "typeid:                ";
  static_assert(Refused.size() == Skipped.size(), "no position may move");
  StringRef Kind = Source.substr(At + 1).ltrim("0123456789 =");
  if (Kind.starts_with(Refused))
    Hidden.replace(Kind.data() - Source.data(), Refused.size(), Skipped);
}

void TextFile::scan(LLVMContext &Context) {
  bool InHeader = false;
  forEachInCode(Source, "d@^", [&](size_t At) {
    if (Source[At] == 'd')
      InHeader |= startsFunction(Source, At);
    else if (Source[At] == '@')
      noteGlobal(At, std::exchange(InHeader, false), Context);
    else
      relabelSummary(At);
  });
}

void TextFile::hideIntrinsics() {
  for (const auto &[Name, Entry] : Reserved) {
    if (!Entry.IsFunction)
      continue;
    for (size_t Start : Entry.Offsets)
      Hidden.replace(Start, Disguise.size(), Disguise);
    // Only an intrinsic may go undeclared, and this no longer looks like one.
    if (!Globals.contains(Name)) {
      raw_string_ostream OS(Hidden);
      OS << "\ndeclare void @\"" << Disguise;
      printEscapedString(StringRef(Name).substr(Disguise.size()), OS);
      OS << "\"()";
    }
  }
}

/// Replaces \p Stand, which stood in for an undeclared intrinsic, with one
/// declaration for each type that it is called with.
static void declareAsCalled(Function &Stand) {
  MapVector<FunctionType *, std::vector<CallBase *>> ByType;
  for (Use &U : Stand.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        Call && Call->isCallee(&U))
      ByType[Call->getFunctionType()].push_back(Call);
  if (ByType.empty())
    return reveal(Stand);

  std::string Name = trueName(Stand);
  Function *Declared = nullptr;
  for (auto &[Ty, Calls] : ByType) {
    Declared =
        Function::Create(Ty, GlobalValue::ExternalLinkage,
                         Stand.getName() + Twine(NameEnd), Stand.getParent());
    reveal(*Declared);
    if (ByType.size() == 1 ||
        nameWithTypeOf(idOf(*Declared), *Declared) == Name)
      Declared->setName(Name);
    for (CallBase *Call : Calls)
      Call->setCalledOperand(Declared);
  }
  Stand.replaceAllUsesWith(Declared);
  Stand.eraseFromParent();
}

void TextFile::revealIntrinsics(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (!F.getName().starts_with(Disguise) || Globals.contains(F.getName()))
      continue;
    if (Globals.contains(trueName(F)))
      reveal(F);
    else
      declareAsCalled(F);
  }
}

std::optional<SyntaxError> TextFile::parseInto(Module &M,
                                               DataLayoutCallbackTy Layout) {
  if (std::optional<SyntaxError> Failure = screenText(Source))
    return Failure;
  scan(M.getContext());
  hideIntrinsics();

  SourceMgr Parsed;
  Parsed.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Hidden), SMLoc());
  SMDiagnostic Failure;
  // To upgrade debug info, LLVM runs the verifier, and aborts if that fails.
  if (!LLParser(Hidden, Parsed, Failure, &M, nullptr, M.getContext(), nullptr,
                &Positions)
           .Run(/*UpgradeDebugInfo=*/false, Layout)) {
    revealIntrinsics(M);
    return std::nullopt;
  }

  SyntaxError Why = explainFailure(Failure, Source, Hidden, M);
  if (size_t At = Why.Message.find(Disguise); At != std::string::npos)
    Why.Message.replace(At, Disguise.size(), "llvm.");
  return Why;
}

size_t check::caretIn(StringRef Text, std::optional<unsigned> Argument) {
  // The lexer reads up to a null.
  std::string Line = Text.str();
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Line), SMLoc());
  SMDiagnostic Ignored;
  LLVMContext Context;
  LLLexer Lexer(Line, Sources, Ignored, Context);
  auto Here = [&] { return Lexer.getLoc().getPointer() - Line.data(); };
  auto Ended = [&] {
    return Lexer.getKind() == lltok::Eof || Lexer.getKind() == lltok::Error;
  };

  do
    Lexer.Lex();
  while (!Ended() && Lexer.getKind() != lltok::GlobalVar);
  if (Ended())
    return 0;
  size_t Name = Here();
  if (!Argument || Lexer.Lex() != lltok::lparen)
    return Name;
  for (int Depth = 1, Commas = 0; Lexer.Lex(), Depth && !Ended();) {
    if (Commas == static_cast<int>(*Argument))
      return Here();
    Depth += nesting(Lexer.getKind());
    Commas += Depth == 1 && Lexer.getKind() == lltok::comma;
  }
  return Name;
}

std::optional<size_t> TextFile::offsetOf(const Finding &F) const {
  // No name or list of parameters is longer than this.
  constexpr size_t Reach = 4096;
  if (F.Global) {
    auto Declared = Globals.find(F.Global->getName());
    if (Declared != Globals.end())
      return Declared->second +
             caretIn(Source.substr(Declared->second, Reach), F.Argument);
  }
  std::optional<FileLocRange> Range =
      F.Inst ? Positions.getInstructionLocation(F.Inst) : std::nullopt;
  if (!Range)
    return std::nullopt;
  auto Offset = [&](FileLoc At) -> size_t {
    return const_cast<SourceMgr &>(Lines)
               .FindLocForLineAndColumn(1, At.Line + 1, 1)
               .getPointer() +
           At.Col - Source.data();
  };
  size_t Start = Offset(Range->Start);
  if (!isa<CallBase>(F.Inst) && F.Kind != FindingKind::AddressTaken)
    return Start;
  return Start + caretIn(Source.slice(Start, Offset(Range->End)), F.Argument);
}

unsigned TextFile::lineOf(size_t Offset) const {
  return Lines.FindLineNumber(SMLoc::getFromPointer(Source.data() + Offset));
}
