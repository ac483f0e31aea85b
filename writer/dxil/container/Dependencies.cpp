//===- Dependencies.cpp - Which outputs depend on which inputs ------------===//

#include "writer/dxil/container/Dependencies.h"

#include "writer/dxil/container/Bytes.h"
#include "writer/dxil/model/Metadata.h"

using namespace llvm;

namespace strait::dxil {

namespace {
/// !dx.viewIdState is the number of input scalars and then these, in order.
/// Each starts with the scalar count of the signature that is new in it.
struct DependencyTable {
  unsigned From, To; ///< In registers.
  bool HasViewMask;
  bool CountsFrom = false;

  unsigned rowWords() const { return divideCeil(To, 8); }
};
} // namespace

static SmallVector<DependencyTable, 4> dependencyTables(const Shader &S) {
  const auto &[In, Out, Patch] = S.Entries.front().Signatures;
  bool UsesView = S.Flags & flag::ViewID;
  SmallVector<DependencyTable, 4> Tables;
  for (unsigned Stream : seq(S.Kind == Stage::Geometry ? 4 : 1))
    Tables.push_back({In.registers(), Out.registers(Stream), UsesView});
  if (S.Kind == Stage::Hull || S.Kind == Stage::Mesh)
    Tables.push_back({In.registers(), Patch.registers(), UsesView});
  if (S.Kind == Stage::Domain)
    Tables.push_back({Patch.registers(), Out.registers(), false, true});
  return Tables;
}

std::optional<Dependencies> readDependencies(const Module &M, const Shader &S) {
  MetadataReader Metadata(M);
  Fields Node = Metadata.named("dx.viewIdState");
  StringRef State = Node ? Node.array(32) : "";
  ByteReader Reader(State);
  uint64_t Inputs = Reader.word(0), Offset = 4;
  auto Take = [&](uint64_t Count, SmallVectorImpl<uint32_t> &Words) {
    append_range(Words, Reader.words(Offset, Count));
    Offset += 4 * Count;
  };
  Dependencies Result;
  for (const DependencyTable &Table : dependencyTables(S)) {
    uint64_t Count = Reader.word(std::exchange(Offset, Offset + 4));
    uint64_t From = Table.CountsFrom ? Count : Inputs;
    if (divideCeil(From, 4) != Table.From ||
        (!Table.CountsFrom && divideCeil(Count, 4) != Table.To))
      return std::nullopt;
    Take(Table.HasViewMask * Table.rowWords(), Result.ViewMasks);
    Take(From * Table.rowWords(), Result.Tables);
    Result.Tables.append((4 * Table.From - From) * Table.rowWords(), 0);
  }
  if (!State.empty() && Offset != State.size())
    return std::nullopt;
  return Result;
}

void mendDependencies(Module &M, const Shader &S) {
  if (S.Validator < 1 || readDependencies(M, S))
    return;
  SmallVector<DependencyTable, 4> Tables = dependencyTables(S);
  SmallVector<uint32_t> State = {4 * Tables.front().From};
  for (const DependencyTable &Table : Tables) {
    State.push_back(4 * (Table.CountsFrom ? Table.From : Table.To));
    for (unsigned Rows = 4 * Table.From + Table.HasViewMask; Rows; --Rows)
      for (unsigned Word : seq(Table.rowWords()))
        State.push_back(maskTrailingOnes<uint32_t>(
            std::min(32U, 4 * Table.To - 32 * Word)));
  }
  LLVMContext &Context = M.getContext();
  setNamed(M, "dx.viewIdState",
           MDTuple::get(Context, ConstantAsMetadata::get(
                                     ConstantDataArray::get(Context, State))));
}

} // namespace strait::dxil
