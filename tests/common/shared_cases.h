// Expected values from independent programs. tests/cases has a few of each kind; an optional folder
// beside the checkout, ../shared/cases, has many more.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

namespace kiansom::test {

// A path in the checkout.
std::filesystem::path source_path(std::string_view relative);

// A file of cases: the shared one if it is there, else ours.
std::filesystem::path shared_case_path(std::string_view relative);

// The objects of such a JSON-lines file. Throws if there are none.
std::vector<nlohmann::json> shared_cases(std::string_view relative);

}  // namespace kiansom::test
