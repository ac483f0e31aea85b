//===- Container.cpp - The DXBC container and its digest ------------------===//
//
// LLVM's DXContainer reader parses every part that it knows, and fails on
// versions of them that DXC writes today. Only its records are used here.
//
//===----------------------------------------------------------------------===//

#include "writer/dxil/container/Container.h"

#include "strait/DXIL.h"
#include "writer/dxil/container/Bytes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/Support/MD5.h"

#include <cstring>

using namespace llvm;

namespace strait::dxil {

constexpr size_t DigestOffset = offsetof(dxbc::Header, FileHash);
constexpr size_t DigestedFrom = offsetof(dxbc::Header, Version);
constexpr char BypassByte = 1, PreviewByte = 2;

bool isContainer(StringRef Bytes) { return Bytes.starts_with("DXBC"); }

const Part *findPart(ArrayRef<Part> Parts, StringRef Tag) {
  const Part *Found =
      find_if(Parts, [&](const Part &P) { return P.Tag == Tag; });
  return Found == Parts.end() ? nullptr : Found;
}

/// MD5's compression with an ending of its own; see proposal INF-0004 of the
/// HLSL specifications.
std::array<uint8_t, 16> digestOf(StringRef Bytes) {
  StringRef Covered = Bytes.drop_front(DigestedFrom);
  StringRef Rest = Covered.take_back(Covered.size() % 64);
  auto Size = static_cast<uint32_t>(Covered.size());

  std::string Last = (Rest + "\x80").str(), Ending;
  if (Rest.size() >= 56) {
    Ending = std::exchange(Last, "");
    Ending.resize(64);
  }
  Last.resize(56);
  append(Ending, 8 * Size);
  Ending += Last;
  append(Ending, 2 * Size + 1);

  MD5 Hash;
  Hash.update(Covered.drop_back(Rest.size()));
  Hash.update(Ending);
  // The digest is the state before MD5's own ending. LLVM has no accessor for
  // it, but keeps it first.
  static_assert(std::is_standard_layout_v<MD5> &&
                std::is_trivially_copyable_v<MD5>);
  std::array<uint8_t, 16> Digest;
  std::memcpy(Digest.data(), &Hash, Digest.size());
  return Digest;
}

static Error damaged(const Twine &Why) {
  return createStringError("damaged container: " + Why);
}

static Expected<Signing> signingOf(StringRef Bytes, StringRef Digest) {
  for (auto [Byte, State] : {std::pair{'\0', Signing::Unsigned},
                             {BypassByte, Signing::Bypassed},
                             {PreviewByte, Signing::Preview}})
    if (Digest.count(Byte) == Digest.size())
      return State;
  if (Digest == toStringRef(digestOf(Bytes)))
    return Signing::Signed;
  return damaged("its digest does not match its contents");
}

Expected<Container> parseContainer(StringRef Bytes) {
  if (!isContainer(Bytes))
    return createStringError(
        "not a DXIL container: it does not start with 'DXBC'");
  dxbc::Header Header;
  if (Bytes.size() < sizeof Header)
    return damaged("it is truncated inside its header");
  std::memcpy(&Header, Bytes.data(), sizeof Header);
  if (Header.Version.Major != 1)
    return damaged("its version is " + Twine(Header.Version.Major) + ", not 1");
  if (Header.FileSize != Bytes.size())
    return damaged(
        Twine(Header.FileSize > Bytes.size() ? "it is truncated: " : "") +
        "its header says " + Twine(Header.FileSize) + " bytes, but it has " +
        Twine(Bytes.size()));

  ByteReader Reader(Bytes);
  SmallVector<uint32_t> Offsets = Reader.words(sizeof Header, Header.PartCount);
  if (Reader.overran())
    return damaged("its table of " + Twine(Header.PartCount) +
                   " parts runs past its end");

  Container Result;
  StringSet<> Seen;
  uint64_t End = sizeof Header + 4 * Offsets.size();
  for (uint64_t Offset : Offsets) {
    Part P = {Reader.bytes(Offset, 4),
              Reader.bytes(Offset + 8, Reader.word(Offset + 4))};
    size_t Index = Result.Parts.size();
    if (Reader.overran())
      return damaged("part " + Twine(Index) + " runs past its end");
    if (Offset < End)
      return damaged("part " + Twine(Index) + " overlaps what precedes it");
    if (!all_of(P.Tag, isPrint))
      return damaged("part " + Twine(Index) + " has no readable tag");
    if (!Seen.insert(P.Tag).second)
      return damaged("it has two " + P.Tag + " parts");
    End = Offset + 8 + P.Data.size();
    Result.Parts.push_back(P);
  }
  Result.Digest = Bytes.slice(DigestOffset, DigestedFrom);
  if (Error Fault = signingOf(Bytes, Result.Digest).moveInto(Result.State))
    return Fault;
  return Result;
}

void writeContainer(ArrayRef<Part> Parts, bool Preview,
                    SmallVectorImpl<char> &Out) {
  SmallVector<uint32_t, 16> Offsets;
  uint32_t Size = sizeof(dxbc::Header) + 4 * Parts.size();
  for (const Part &P : Parts) {
    Offsets.push_back(Size);
    Size += sizeof(dxbc::PartHeader) + P.Data.size();
  }
  std::string Bytes;
  Bytes.reserve(Size);
  append(Bytes, dxbc::Header{{'D', 'X', 'B', 'C'},
                             {},
                             {1, 0},
                             Size,
                             static_cast<uint32_t>(Parts.size())});
  appendWords(Bytes, Offsets);
  for (const Part &P : Parts) {
    Bytes += P.Tag;
    append(Bytes, static_cast<uint32_t>(P.Data.size()));
    Bytes += P.Data;
  }
  if (Preview)
    std::fill(&Bytes[DigestOffset], &Bytes[DigestedFrom], PreviewByte);
  else
    copy(digestOf(Bytes), &Bytes[DigestOffset]);
  append_range(Out, Bytes);
}

Expected<Program> parseProgram(const Part &P) {
  dxbc::ProgramHeader Header;
  if (P.Data.size() < sizeof Header)
    return damaged("its " + P.Tag + " part is too short for a header");
  std::memcpy(&Header, P.Data.data(), sizeof Header);
  if (toStringRef(ArrayRef(Header.Bitcode.Magic)) != "DXIL")
    return damaged("the header of its " + P.Tag +
                   " part lacks the mark 'DXIL'");
  ByteReader Reader(P.Data);
  StringRef Bitcode = Reader.bytes(offsetof(dxbc::ProgramHeader, Bitcode) +
                                       Header.Bitcode.Offset,
                                   Header.Bitcode.Size);
  if (Reader.overran() || Header.Size > P.Data.size() / 4)
    return damaged("the bitcode runs past the end of its " + P.Tag + " part");
  return Program{Header.ShaderKind, Header.getMinorVersion(), Bitcode};
}

std::string programPart(const Program &P) {
  auto Minor = static_cast<uint8_t>(P.Minor);
  auto Size = static_cast<uint32_t>(P.Bitcode.size());
  std::string Bytes;
  append(Bytes, dxbc::ProgramHeader{dxbc::ProgramHeader::getVersion(6, Minor),
                                    0,
                                    static_cast<uint16_t>(P.Kind),
                                    static_cast<uint32_t>(divideCeil(
                                        sizeof(dxbc::ProgramHeader) + Size, 4)),
                                    {{'D', 'X', 'I', 'L'},
                                     Minor,
                                     1,
                                     0,
                                     sizeof(dxbc::BitcodeHeader),
                                     Size}});
  Bytes += P.Bitcode;
  padToWord(Bytes);
  return Bytes;
}

std::string hashPart(StringRef Bitcode) {
  std::string Bytes;
  append(Bytes, dxbc::HashFlags::None,
         MD5::hash(arrayRefFromStringRef(Bitcode)));
  return Bytes;
}

} // namespace strait::dxil
