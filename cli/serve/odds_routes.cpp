// The routes of 三六九 and 双陆.
#include "cli/app/sanliujiu/routes.h"
#include "cli/app/shuanglu/routes.h"
#include "cli/serve/routes.h"

namespace kiansom::cli {

std::vector<Route> odds_routes() {
  std::vector<Route> routes = sanliujiu::routes();
  for (Route& route : shuanglu::routes()) routes.push_back(std::move(route));
  return routes;
}

}  // namespace kiansom::cli
