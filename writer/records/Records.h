//===- Records.h - The shapes of the frequent records -----------*- C++ -*-===//
//
// A record is declared once. Its abbreviation, the abbreviation's number and
// the way that it is encoded all follow from that line. Rare records have no
// declaration and are written unabbreviated.
//
//===----------------------------------------------------------------------===//

#ifndef STRAIT_WRITER_RECORDS_RECORDS_H
#define STRAIT_WRITER_RECORDS_RECORDS_H

#include "writer/bitstream/Bitstream.h"

#include "llvm/Bitcode/LLVMBitCodes.h"

#include <span>

namespace strait::writer {
namespace record {
using namespace llvm::bitc;

constexpr Field Value = distance(vbr(13)), Callee = distance(vbr(16)),
                Wide = distance(fixed(32)), Type = vbr(13), Label = vbr(8),
                Number = vbr(6), Index = vbr(13), Node = vbr(14),
                Scope = vbr(20), Flag = fixed(1), Alignment = fixed(6),
                Opcode = fixed(4), Byte = fixed(8);

// clang-format off
inline constexpr Record
  Load         {FUNC_CODE_INST_LOAD,       {Value, Type, Alignment, Flag}},
  Store        {FUNC_CODE_INST_STORE,      {Value, Value, Alignment, Flag}},
  Alloca       {FUNC_CODE_INST_ALLOCA,     {Type, Type, Node, fixed(11)}},
  GEP          {FUNC_CODE_INST_GEP,        {Flag, Type}, Value},
  Cast         {FUNC_CODE_INST_CAST,       {Value, Type, Opcode}},
  Binary       {FUNC_CODE_INST_BINOP,      {Value, Value, Opcode}},
  BinaryFlags  {FUNC_CODE_INST_BINOP,      {Value, Value, Opcode, vbr(4)}},
  Compare      {FUNC_CODE_INST_CMP2,       {Value, Value, fixed(6)}},
  Select       {FUNC_CODE_INST_VSELECT,    {Value, Value, Value}},
  ExtractValue {FUNC_CODE_INST_EXTRACTVAL, {Value}, Number},
  Phi          {FUNC_CODE_INST_PHI,        {Type}, vbr(8)},
  Jump         {FUNC_CODE_INST_BR,         {Label}},
  Branch       {FUNC_CODE_INST_BR,         {Label, Label, Value}},
  Return       {FUNC_CODE_INST_RET,        {}, Value},
  Unreachable  {FUNC_CODE_INST_UNREACHABLE, {}},
  //                               attributes, flags
  Call         {FUNC_CODE_INST_CALL,   {Index, fixed(17), Type, Callee}, Value},
  Invoke       {FUNC_CODE_INST_INVOKE, {Index, fixed(14), Label, Label, Type, Callee}, Value},
  // Metadata operands are relative too, so they wrap around to 32 bits.
  DebugCall    {FUNC_CODE_INST_CALL,   {Flag, fixed(16), Type, Callee}, Wide},
  //                                     line,    column, scope, inlined at
  Location     {FUNC_CODE_DEBUG_LOC,    {vbr(15), vbr(8), Scope, Scope}},
  SameLocation {FUNC_CODE_DEBUG_LOC_AGAIN, {}},

  SetType      {CST_CODE_SETTYPE,   {Type}},
  Integer      {CST_CODE_INTEGER,   {vbr(8)}},
  Null         {CST_CODE_NULL,      {}},
  Aggregate    {CST_CODE_AGGREGATE, {}, Node},
  String       {CST_CODE_STRING,    {}, Byte},
  CString      {CST_CODE_CSTRING,   {}, Byte},

  ValueName    {VST_CODE_ENTRY,   {Index}, Byte},
  BlockName    {VST_CODE_BBENTRY, {Label}, Byte},

  Attachment   {METADATA_ATTACHMENT, {Index, Number, Node}},
  LocalValue   {METADATA_VALUE,      {Type, Node}},

  // These are defined inside the one block that uses them.
  AttributeGroup {PARAMATTR_GRP_CODE_ENTRY, {}, vbr(8)},
  AttributeList  {PARAMATTR_CODE_ENTRY,  {}, Index},
  StructName     {TYPE_CODE_STRUCT_NAME, {}, Byte},
  MetadataString {METADATA_STRING_OLD,   {}, Byte},
  MetadataKind   {METADATA_KIND,         {Number}, Byte},
  OldComdat      {MODULE_CODE_COMDAT,    {Number, Number}, Byte};
// clang-format on

inline constexpr const Record
    *InFunctions[] = {&Load,      &Store,    &Alloca,       &GEP,
                      &Cast,      &Binary,   &BinaryFlags,  &Compare,
                      &Select,    &Phi,      &Jump,         &Branch,
                      &Return,    &Call,     &Invoke,       &Unreachable,
                      &DebugCall, &Location, &SameLocation, &ExtractValue},
    *InConstants[] = {&SetType, &Integer, &Null, &Aggregate, &String, &CString},
    *InNames[] = {&ValueName, &BlockName}, *InAttachments[] = {&Attachment},
    *InMetadata[] = {&LocalValue};

} // namespace record

/// A kind of block, with the records that BLOCKINFO declares for it.
struct Block {
  unsigned Id;
  unsigned IdWidth;
  std::span<const Record *const> Shared = {};

  void enter(Bitstream &Out) const {
    Out.enterBlock(Id, IdWidth, Shared.size());
  }
};

namespace block {
using namespace llvm::bitc;

// clang-format off
inline constexpr Block
  Identification  {IDENTIFICATION_BLOCK_ID,      5},
  Module          {MODULE_BLOCK_ID,              3},
  Info            {BLOCKINFO_BLOCK_ID,           2},
  AttributeGroups {PARAMATTR_GROUP_BLOCK_ID,     3},
  AttributeLists  {PARAMATTR_BLOCK_ID,           3},
  Types           {TYPE_BLOCK_ID_NEW,            4},
  Constants       {CONSTANTS_BLOCK_ID,           4, record::InConstants},
  Metadata        {METADATA_BLOCK_ID,            6, record::InMetadata},
  MetadataKinds   {METADATA_KIND_BLOCK_ID,       3},
  BundleTags      {OPERAND_BUNDLE_TAGS_BLOCK_ID, 3},
  SyncScopes      {SYNC_SCOPE_NAMES_BLOCK_ID,    2},
  Names           {VALUE_SYMTAB_BLOCK_ID,        4, record::InNames},
  Function        {FUNCTION_BLOCK_ID,            5, record::InFunctions},
  Attachments     {METADATA_ATTACHMENT_ID,       3, record::InAttachments},
  StringTable     {STRTAB_BLOCK_ID,              3};
// clang-format on

inline constexpr const Block *WithSharedRecords[] = {
    &Names, &Constants, &Metadata, &Attachments, &Function};

} // namespace block

/// The abbreviation of a record that BLOCKINFO declares. Naming any other
/// record does not compile.
struct Shared : Abbreviation {
  consteval Shared(const Record &R) : Abbreviation{&R, 0} {
    for (const Block *B : block::WithSharedRecords)
      for (unsigned I = 0; I != B->Shared.size(); ++I)
        if (B->Shared[I] == &R)
          Id = llvm::bitc::FIRST_APPLICATION_ABBREV + I;
    if (!Id)
      llvm_unreachable("the record is in no block's list");
  }
};

/// Writes a record that BLOCKINFO declares. \p Text is its tail, if it has one.
template <const Record &Shape>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
emit(Bitstream &Out, std::array<uint32_t, Shape.NumFields> Operands,
     llvm::StringRef Text = {}) {
  constexpr unsigned Id = Shared(Shape).Id;
  Out.record<Shape>(Id, Operands, Text);
}

} // namespace strait::writer

#endif // STRAIT_WRITER_RECORDS_RECORDS_H
