// Parses and prints JSON, and catches what bad input throws.
#include <iostream>
#include <nlohmann/json.hpp>

int main() {
  for (const char *Text :
       {R"({"pi": 3.14159, "list": [1, -2, 1e300, null], "text": "\u00e9"})",
        R"({"list": 7})", R"({"list": [1, )", "[]"}) {
    try {
      nlohmann::json Value = nlohmann::json::parse(Text);
      Value.at("list").push_back(Value.size());
      std::cout << Value.dump(1) << '\n';
    } catch (const nlohmann::json::exception &Error) {
      std::cout << Error.id << ' ' << Error.what() << '\n';
    }
  }
}
