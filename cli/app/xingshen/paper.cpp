#include "cli/app/xingshen/paper.h"

#include "cli/app/common/prose.h"
#include "cli/app/xingshen/board_picture.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

// Without it a browser adds margins of its own, and shrinks the page to fit them.
constexpr std::string_view kPageRule = "@page{size:A4;margin:0}";

std::vector<std::string> lines_within(double width, const std::string& text, double size) {
  constexpr double kColumnWidth = 0.52;  // half a Chinese character, or a Latin letter on average
  return split(paragraph(text, "", static_cast<int>(width / (kColumnWidth * size))), "\n");
}

}  // namespace

Svg titled_page(const std::string& title, const std::string& subtitle) {
  Svg page(paper::kWidth, paper::kHeight, title);
  page.text({paper::kMargin, 68}, title, {.size = 26, .colour = kPrintInk, .bold = true});
  page.text({paper::kMargin, 98}, lines_within(paper::kTextWidth, subtitle, 14).at(0),
            {.colour = kPrintInk});
  page.line({paper::kMargin, 114}, {paper::kWidth - paper::kMargin, 114}, {.stroke = kPrintInk});
  return page;
}

double write_on(Svg& page, Xy corner, double width, const std::string& text, Font font) {
  const double leading = 1.4 * font.size;
  font.colour = kPrintInk;
  for (const std::string& line : lines_within(width, text, font.size)) {
    page.text({corner.x, corner.y + leading / 2}, line, font);
    corner.y += leading;
  }
  return corner.y + leading / 3;
}

std::string pages_svg(std::span<const Svg> pages) {
  const double height = paper::kHeight * static_cast<double>(pages.size());
  std::string markup =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{:g}mm" height="{:g}mm" )"
                  R"(viewBox="0 0 {:g} {:g}"><style>{}</style>)"
                  "\n",
                  paper::kWidth / paper::kMillimetre, height / paper::kMillimetre, paper::kWidth,
                  height, kPageRule);
  double top = 0;
  for (const Svg& page : pages) {
    markup += fmt::format("<g transform=\"translate(0 {:g})\">\n{}</g>\n", top, page.document());
    top += paper::kHeight;
  }
  return markup + "</svg>\n";
}

std::string pages_html(std::span<const Svg> pages, const Voice& say) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n"
      "<style>body{{margin:0}}body>svg{{display:block;margin:auto;break-inside:avoid}}</style>\n",
      language_tag(say.language), say(term("sheet", "行參")));
  for (const Svg& page : pages) html += pages_svg({&page, 1});
  return html;
}

Json pages_json(std::span<const Svg> pages) {
  Json json = Json::array();
  for (const Svg& page : pages) json.push_back(pages_svg({&page, 1}));
  return json;
}

}  // namespace kiansom::cli
