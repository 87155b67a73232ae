#include "cli/app/common/table.h"

#include <gmock/gmock.h>

#include "cli/app/common/chart.h"

namespace kiansom::cli {
namespace {

TEST(Table, ChineseCharactersAreTwoWide) {
  Table table({{"name"}, {"n", Align::kRight}});
  table.add_row({"三六九", "7"});
  table.add_row({"a\nb", "123"});
  EXPECT_EQ(table.text(), "name      n\n三六九    7\na b     123\n");
}

TEST(Table, CsvKeepsTextAsText) {
  Table table({{"a"}, {"b"}, {"c"}});
  table.add_row({"=1+1", "-0.5", "say \"x\", y"});
  EXPECT_THAT(table.csv(), testing::EndsWith("a,b,c\r\n'=1+1,-0.5,\"say \"\"x\"\", y\"\r\n"));
}

TEST(Chart, ShowsValuesAndEscapesLabels) {
  const std::string svg =
      bar_chart_svg({.title = "odds", .groups = {{"<b>", {Estimate::normal(0.25, 0.01)}, 0.5}}});
  EXPECT_THAT(svg, testing::HasSubstr("25.00% ± 1.96"));
  EXPECT_THAT(svg, testing::HasSubstr("&lt;b&gt;"));
}

}  // namespace
}  // namespace kiansom::cli
