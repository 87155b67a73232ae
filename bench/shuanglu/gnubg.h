// GNU Backgammon as a child process.
#pragma once

#include <string>

#include "engine/shuanglu/rules.h"
#include "search/common/child_process.h"

namespace kiansom::shuanglu {

class Gnubg {
 public:
  // Starts `program` on gnubg_server.py.
  explicit Gnubg(const std::string& program);

  std::string ask(const std::string& question);
  std::string ask(const std::string& verb, const Position& position, const Throw& thrown);

 private:
  ChildProcess process_;
};

}  // namespace kiansom::shuanglu
