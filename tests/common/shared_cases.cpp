#include "tests/common/shared_cases.h"

#include <fstream>
#include <stdexcept>
#include <string>

namespace kiansom::test {

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(KIANSOM_SOURCE_DIR) / relative;
}

std::filesystem::path shared_case_path(std::string_view relative) {
  const std::filesystem::path shared = source_path("../shared/cases") / relative;
  return exists(shared) ? shared : source_path("tests/cases") / relative;
}

std::vector<nlohmann::json> shared_cases(std::string_view relative) {
  std::vector<nlohmann::json> cases;
  std::ifstream file(shared_case_path(relative));
  for (std::string line; std::getline(file, line);) {
    if (!line.empty()) cases.push_back(nlohmann::json::parse(line));
  }
  if (cases.empty()) throw std::runtime_error("no cases in " + std::string(relative));
  return cases;
}

}  // namespace kiansom::test
