//===- Writer.cpp - Writes a module as old bitcode ------------------------===//
//
// LLVM 22 has one pointer type and old bitcode has many:
//
//   %q = getelementptr i8, ptr %p, i64 8     getelementptr i32, i32* %p, i64 2
//   %v = load i32, ptr %q                    load i32, i32* %q
//
// No LLVM 22 module can hold the right-hand side, so it exists only in flat
// tables. A write has four steps, and walks the IR twice:
//
//   1. Scanner lowers each function and records it on a tape. It notes
//      constants, attributes, metadata and evidence about pointees on the way.
//   2. Pointees solves the evidence, which gives every global its type.
//   3. Planner turns each tape into typed records, with the casts that are
//      left, and Body encodes them.
//   4. The types that all this used are written, and put in front.
//
// Cloning the module would alone cost more than all four.
//
// Each folder uses only those above it:
//
//   memory/, bitstream/   containers and bits, with no knowledge of IR
//   formats/              what each format has, and the refusal of the rest
//   pointers/             pointees, stated or inferred
//   lowering/             from what a format lacks to what it has
//   records/              the module's types, constants, metadata and globals
//   functions/            the two walks over each body
//   Writer.cpp            the order of the steps
//   dxil/                 a layer over format 3.7
//   driver/               from a format's name to a file, and the plugin
//
//===----------------------------------------------------------------------===//

#include "strait/Writer.h"

#include "writer/formats/Layout.h"
#include "writer/formats/Requests.h"
#include "writer/functions/Planner.h"
#include "writer/functions/Scanner.h"
#include "writer/pointers/Metal.h"
#include "writer/pointers/SpecialLists.h"
#include "writer/pointers/Statements.h"
#include "writer/records/Globals.h"

using namespace llvm;
using namespace llvm::bitc;
using namespace strait;
using namespace strait::writer;

namespace {
class ModuleWriter {
public:
  ModuleWriter(Module &M, const WriteOptions &Options)
      : T(M, Options), Scan(T, Options.InPlace),
        Layout(Options.DataLayout ? *Options.DataLayout
                                  : oldDataLayout(M, T.Target, T.Refused)) {}

  Error write(SmallVectorImpl<char> &Out);

private:
  void applyStatements();
  void writeStart(Bitstream &Out);
  void writeTypesAndAttributes(SmallVectorImpl<char> &Out);
  void writeContextNames(Bitstream &Out);
  void writeContents(Bitstream &Out, Globals &Values);

  Tables T;
  Scanner Scan;
  std::string Layout;
  std::vector<Tape> Tapes;
};
} // namespace

void ModuleWriter::applyStatements() {
  stateSpecialLists(T.M, T.Inferred);
  stateMetalTypes(T.M, T.Stated);
  // The first to be applied wins.
  auto Structs = statedStructs(T.M);
  for (auto [Struct, Fields] : reverse(Structs))
    T.Inferred.stateFields(Struct, Fields);
  if (!T.Stated.empty())
    for (const GlobalObject &G : T.M.global_objects())
      if (T.Stated.contains(&G))
        T.Constants.note(&G);
}

/// Leaves the stream inside the module's block.
void ModuleWriter::writeStart(Bitstream &Out) {
  constexpr uint32_t Magic = 'B' | 'C' << 8 | 0xDEC0U << 16;
  Cursor C = Out.reserve(1);
  C.bits(Magic, 32);
  Out.commit(C);
  if (T.has(feature::Identification)) {
    block::Identification.enter(Out);
    Out.record(IDENTIFICATION_CODE_STRING, {},
               ("LLVM" + versionOf(T.Target) + ".0").str());
    Out.record(IDENTIFICATION_CODE_EPOCH, BITCODE_CURRENT_EPOCH);
    Out.exitBlock();
  }
  block::Module.enter(Out);
  Out.record(MODULE_CODE_VERSION, T.has(feature::StringTable) ? 2 : 1);
  block::Info.enter(Out);
  for (const Block *Kind : block::WithSharedRecords) {
    Out.record(BLOCKINFO_CODE_SETBID, Kind->Id);
    for (const Record *Shape : Kind->Shared)
      Out.define(*Shape);
  }
  Out.exitBlock();
}

/// Attributes come first, unless they name types.
void ModuleWriter::writeTypesAndAttributes(SmallVectorImpl<char> &Out) {
  SmallVector<char, 0> Attributes;
  {
    Bitstream Stream(Attributes, block::Module.IdWidth);
    T.Attributes.write(Stream, T.Types);
  }
  {
    Bitstream Stream(Out, block::Module.IdWidth);
    T.Types.write(Stream);
  }
  Out.insert(T.has(feature::AttributeTypes) ? Out.end() : Out.begin(),
             Attributes.begin(), Attributes.end());
}

/// Instructions use the context's own numbers for these.
void ModuleWriter::writeContextNames(Bitstream &Out) {
  auto Write = [&](const Block &Kind, unsigned Code,
                   ArrayRef<StringRef> Names) {
    Kind.enter(Out);
    for (StringRef Name : Names)
      Out.record(Code, {}, Name);
    Out.exitBlock();
  };
  SmallVector<StringRef, 16> Tags, Scopes;
  if (T.has(feature::OperandBundles)) {
    T.M.getOperandBundleTags(Tags);
    Write(block::BundleTags, OPERAND_BUNDLE_TAG, Tags);
  }
  if (T.has(feature::NamedSyncScopes)) {
    T.M.getContext().getSyncScopeNames(Scopes);
    Write(block::SyncScopes, SYNC_SCOPE_NAME, Scopes);
  }
}

void ModuleWriter::writeContents(Bitstream &Out, Globals &Values) {
  auto Text = [&](unsigned Code, StringRef Value) {
    if (!Value.empty())
      Out.record(Code, {}, Value);
  };
  Text(MODULE_CODE_TRIPLE, T.M.getTargetTriple().str());
  Text(MODULE_CODE_DATALAYOUT, Layout);
  Text(MODULE_CODE_ASM, T.M.getModuleInlineAsm());
  if (T.has(feature::SourceFileName))
    Text(MODULE_CODE_SOURCE_FILENAME, T.M.getSourceFileName());
  Values.writeRecords(Out);
  T.Metadata.finish();
  T.Constants.write(Out);
  // Kinds come last, unless the metadata block may use them.
  if (T.has(feature::GlobalAttachments))
    T.Metadata.writeKinds(Out);
  T.Metadata.write(Out, Values.attachments());
  if (!T.has(feature::GlobalAttachments))
    T.Metadata.writeKinds(Out);
  writeContextNames(Out);
  Values.writeSymbolTable(Out);
  Planner Plans(T);
  for (const Tape &Function : Tapes) {
    if (&Function != &Tapes.back())
      Plans.prefetch((&Function)[1]);
    writeBody(Out, Plans.plan(Function), T);
  }
}

Error ModuleWriter::write(SmallVectorImpl<char> &Out) {
  checkModuleFlags(T.M, T.Refused);
  applyStatements();
  Tapes.reserve(T.M.size());
  for (Function &F : T.M)
    if (!F.isDeclaration())
      Tapes.push_back(Scan.scan(F));
  Globals Values(T);
  T.Metadata.noteNamed();
  if (!T.Refused.empty())
    return T.Refused.take();
  T.Inferred.solve();
  Values.define();

  constexpr size_t BytesPerWord = 4, BytesPerNode = 32;
  size_t Start = Out.size(), Estimate = T.Metadata.numNoted() * BytesPerNode;
  for (const Tape &Function : Tapes)
    Estimate += Function.Words.size() * BytesPerWord;
  reserveLarge(Out, Start + Estimate);
  {
    Bitstream Stream(Out, /*IdWidth=*/2);
    writeStart(Stream);
    size_t Gap = Stream.offset();
    writeContents(Stream, Values);
    SmallVector<char, 0> Front;
    writeTypesAndAttributes(Front);
    Stream.insert(Gap, Front);
    Stream.exitBlock();
    Values.writeStringTable(Stream);
  }
  if (!T.Refused.empty())
    Out.truncate(Start);
  return T.Refused.take();
}

Error strait::writeBitcode(Module &M, SmallVectorImpl<char> &Out,
                           const WriteOptions &Options) {
  if (Error Unread = M.materializeAll())
    return Unread;
  if (std::optional<std::string> Fault = malformedStatement(M)) {
    Refusal R;
    R.File = M.getModuleIdentifier();
    R.Message = *Fault;
    return make_error<Refusal>(R);
  }
  return ModuleWriter(M, Options).write(Out);
}
