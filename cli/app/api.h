// Every route of the three games, for whatever carries JSON. No route reads a file that a client
// names.
#pragma once

#include <string_view>
#include <vector>

#include "cli/app/xingshen/routes.h"

namespace kiansom::cli {

inline constexpr int kServedHashMegabytes = 16;

class Api {
 public:
  // `cancel` ends the searches on a channel, where searches can run beside one another.
  explicit Api(const ServiceSettings& settings,
               const std::function<void(const std::string& channel)>& cancel = {});

  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }
  [[nodiscard]] const Route* find(std::string_view name) const;

  // The request in what a page sends: JSON, or a file's bytes. Its `lang` is taken out, to choose
  // the voice of its answer or its error.
  static Json read_body(const Route& route, std::string_view body, Voice& say);
  // Within the time that the settings allow. Throws what the route throws.
  [[nodiscard]] Json answer(const Route& route, Json request, const Control& control,
                            const Voice& say) const;
  // For a request that names its `route`. Any fault is an answer too.
  [[nodiscard]] Json answer_line(std::string_view line, const Control& control, Voice say) const;

 private:
  std::vector<Route> routes_;
  double max_seconds_;
};

Message body_limit_words();
Json error_json(const Message& cause, const Voice& say);

}  // namespace kiansom::cli
