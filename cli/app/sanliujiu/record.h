// A game as it is saved: who plays, and the throws that have been shown. Nothing in it is hidden.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cli/app/sanliujiu/request.h"

namespace kiansom::cli::sanliujiu {

// Written "1.3.0", then any guesses as "g4.5.2" and any choices as "c2.1"; or "t4" for a total.
struct NotedThrow {
  Showing showing;
  bool total_only = false;   // the first hand then holds the whole total
  std::vector<int> choices;  // from 1, in the order that the throw asks them
};

struct Record {
  ChosenGame game;
  // By seat: a person's name, which may be empty, or nothing for the program.
  std::vector<std::optional<std::string>> people;
  bool real = false;  // the throws are made with real stones, and typed in
  std::vector<NotedThrow> throws;

  [[nodiscard]] std::ptrdiff_t people_count() const {
    return std::ssize(people) - std::count(people.begin(), people.end(), std::nullopt);
  }
};

// From a file's text as `record`; or else from the game's fields, `people`, `names`, `throwing`
// and `throws`. Only a Sitting can tell whether the throws are legal.
Record read_record(const Fields& fields);
std::string record_text(const Record& record);
// The fields that name the game.
Json choice_json(const ChosenGame& game);
// The other fields that give the record, each as a text.
Json link_json(const Record& record);

}  // namespace kiansom::cli::sanliujiu
