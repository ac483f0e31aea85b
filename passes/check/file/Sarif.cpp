//===- Sarif.cpp - Write diagnostics as SARIF 2.1.0 -----------------------===//

#include "Diagnostic.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace strait;
using namespace strait::check;

using json::Array;
using json::Object;

/// A relative path stays relative, for CI to resolve against its checkout.
static std::string uriOf(StringRef Path) {
  std::string URI = sys::path::is_absolute(Path) ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      URI += C;
    else
      URI += '%' + toHex(StringRef(&C, 1));
  return URI;
}

static Object locationOf(const SourcePosition &At, unsigned Column) {
  Object Physical{{"artifactLocation", Object{{"uri", uriOf(At.File)}}}};
  Object Region{{"startLine", At.Line}};
  if (Column)
    Region["startColumn"] = Column;
  if (At.Line)
    Physical["region"] = std::move(Region);
  return Object{{"physicalLocation", std::move(Physical)}};
}

static Object resultOf(const Diagnostic &D) {
  const Finding &F = D.Fault;
  Object Location = locationOf(D.At, D.Character);
  if (!D.Function.empty())
    Location["logicalLocations"] =
        Array{Object{{"name", D.Function}, {"kind", "function"}}};
  Object Details{{"expected", F.Expected}, {"found", F.Found}};
  if (!F.Fix.empty())
    Details["fix"] = F.Fix;

  Object Result{{"ruleId", nameOf(F.Kind)},
                {"ruleIndex", static_cast<int>(F.Kind)},
                {"level", F.Level == Severity::Error ? "error" : "warning"},
                {"message", Object{{"text", F.text()}}},
                {"locations", Array{std::move(Location)}},
                {"properties", std::move(Details)}};
  if (D.Origin)
    Result["relatedLocations"] = Array{locationOf(*D.Origin, D.Origin->Column)};
  return Result;
}

void check::writeSarif(raw_ostream &OS, ArrayRef<Diagnostic> Diagnostics) {
  Array Rules, Results;
  for (FindingKind Kind : {
#define STRAIT_FINDING(Id, Name, Summary) FindingKind::Id,
#include "strait/Findings.def"
       })
    Rules.push_back(
        Object{{"id", nameOf(Kind)},
               {"shortDescription", Object{{"text", summaryOf(Kind)}}}});
  for (const Diagnostic &D : Diagnostics)
    Results.push_back(resultOf(D));

  Object Driver{{"name", "strait"},
                {"version", STRAIT_VERSION},
                {"rules", std::move(Rules)}};
  Object Run{{"tool", Object{{"driver", std::move(Driver)}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(Results)}};
  OS << formatv("{0:2}\n",
                json::Value(Object{{"version", "2.1.0"},
                                   {"runs", Array{std::move(Run)}}}));
}
