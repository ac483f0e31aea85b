//===- Layout.cpp - A data layout that an old parser reads ----------------===//

#include "writer/formats/Layout.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace strait;
using namespace strait::writer;

/// These say where new objects go and how code is aligned. An alloca or a
/// function that depends on one is refused where it stands.
static constexpr Construct Defaults[] = {
    {"A", feature::AllocaAddressSpace.First},
    {"P", V7},
    {"F", V14},
    {"G", V14}};

static constexpr Construct Manglings[] = {{"m:a", V14}, {"m:l", V14}};

static constexpr Since NonIntegralPointers = V5, IndexWidths = V7;

static unsigned numberIn(StringRef Text) {
  unsigned Number = 0;
  to_integer(Text, Number, 10);
  return Number;
}

/// Takes `p[FLAGS][SPACE][(NAME)]:SIZE:ABI[:PREFERRED[:INDEX]]`.
static std::string oldPointer(StringRef Part, Format Target,
                              Refusals &Refused) {
  SmallVector<StringRef> Fields;
  Part.split(Fields, ':');
  StringRef Head = Fields[0].drop_front().split('(').first;
  StringRef Space = Head.drop_while(isAlpha);
  bool HasIndex = Fields.size() == 5 && Fields[4] != Fields[1];
  if (Space != Head || numberIn(Fields[1]) % 8 ||
      (HasIndex && numberIn(Fields[4]) % 8)) {
    Refused.forbidAddressSpace(numberIn(Space), Never);
    return "";
  }
  if (Fields.size() == 5 && !IndexWidths.in(Target)) {
    if (HasIndex)
      Refused.forbidAddressSpace(numberIn(Space), IndexWidths);
    Fields.pop_back();
  }
  return ("p" + Space + ":" + join(drop_begin(Fields), ":")).str();
}

static std::string oldPart(StringRef Part, Format Target, Refusals &Refused) {
  for (const Construct &Default : Defaults)
    if (Part.starts_with(Default.Name) && !Default.First.in(Target))
      return "";
  for (const Construct &Mangling : Manglings)
    if (Part == Mangling.Name)
      Refused.require("the data layout's '" + Part + "'", Mangling.First,
                      nullptr);
  if (Part.starts_with("ni:") && !NonIntegralPointers.in(Target)) {
    for (StringRef Space : drop_begin(split(Part, ':')))
      Refused.forbidAddressSpace(numberIn(Space), NonIntegralPointers);
    return "";
  }
  return Part.starts_with("p") ? oldPointer(Part, Target, Refused) : Part.str();
}

/// libNVVM takes only the layout that NVPTX had. Wide integers keep their
/// places all the same, as the type table pads the structs that hold them.
static bool isNewInNVPTX(StringRef Part, Refusals &Refused) {
  constexpr unsigned TensorMemory = 6;
  if (Part.starts_with("p6:"))
    Refused.forbidAddressSpace(TensorMemory, Never);
  return Part.starts_with("p6:") || Part.starts_with("i256:");
}

/// libNVVM compares the text of the layout, so it gets its own spelling.
static std::string spellForNVVM(StringRef Layout) {
  StringRef Start = Layout;
  if (!Start.consume_back("-i64:64-i128:128-v16:16-v32:32-n16:32:64") ||
      (Start != "e" && Start != "e-p:32:32"))
    return Layout.str();
  return std::string(Start == "e" ? "e-p:64:64:64" : "e-p:32:32:32") +
         "-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32"
         "-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64";
}

std::string writer::oldDataLayout(const Module &M, Format Target,
                                  Refusals &Refused) {
  std::string Old;
  for (StringRef Part : split(M.getDataLayoutStr(), '-')) {
    if (M.getTargetTriple().isNVPTX() && isNewInNVPTX(Part, Refused))
      continue;
    if (std::string Kept = oldPart(Part, Target, Refused); !Kept.empty())
      Old += (Old.empty() ? "" : "-") + Kept;
  }
  return M.getTargetTriple().isNVPTX() ? spellForNVVM(Old) : Old;
}
