// Templates with no SIMD, for which the back end is not asked.
#include <nlohmann/json.hpp>

std::string reformat(const std::string &Text) {
  return nlohmann::json::parse(Text).dump(2);
}
