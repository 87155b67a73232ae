#include "cli/app/common/svg.h"

#include <fmt/core.h>

#include <array>

#include "engine/common/printable.h"

namespace kiansom::cli {
namespace {

std::string escape_xml(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    switch (byte) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += byte;
    }
  }
  return escaped;
}

std::string points_attribute(std::span<const Xy> points) {
  std::string list;
  for (const Xy& point : points) list += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  return fmt::format(R"(points="{}")", list);
}

std::string length_attribute(double pixels, Medium medium) {
  return medium == Medium::kPrint ? fmt::format("{:.0f}mm", pixels / kPixelsPerMillimetre)
                                  : fmt::format("{:.0f}", pixels);
}

}  // namespace

Svg::Svg(double width, double height, std::string_view title, Medium medium)
    : markup_(fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" width="{3}" height="{4}" )"
          R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" stroke-linecap="round" )"
          R"(stroke-linejoin="round" font-family="'Noto Sans', 'Noto Sans CJK TC', sans-serif">)"
          "\n<title>{2}</title>\n",
          width, height, escape_xml(title), length_attribute(width, medium),
          length_attribute(height, medium))) {
  rectangle({0, 0}, {width, height}, {.fill = palette::kPaper});
}

void Svg::line(Xy from, Xy to, const Paint& paint) { polyline(std::array{from, to}, paint); }

void Svg::polyline(std::span<const Xy> points, const Paint& paint) {
  shape("polyline", points_attribute(points), paint);
}

void Svg::polygon(std::span<const Xy> points, const Paint& paint) {
  shape("polygon", points_attribute(points), paint);
}

void Svg::path(std::string_view commands, const Paint& paint) {
  shape("path", fmt::format(R"(d="{}")", escape_xml(commands)), paint);
}

void Svg::circle(Xy centre, double radius, const Paint& paint) {
  shape("circle", fmt::format(R"(cx="{:.1f}" cy="{:.1f}" r="{:.1f}")", centre.x, centre.y, radius),
        paint);
}

void Svg::rectangle(Xy corner, Xy size, const Paint& paint, double corner_radius) {
  shape("rect",
        fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:g}")", corner.x,
                    corner.y, size.x, size.y, corner_radius),
        paint);
}

void Svg::text(Xy at, std::string_view text, const Font& font) {
  constexpr std::array kAnchors = {"start", "middle", "end"};
  // Not every renderer knows dominant-baseline, so the baseline is moved by hand.
  const double baseline = at.y + 0.35 * font.size;
  markup_ += fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" font-size="{:g}" text-anchor="{}" fill="{}"{}>{}</text>)"
      "\n",
      at.x, baseline, font.size, kAnchors.at(static_cast<std::size_t>(font.anchor)),
      escape_xml(font.colour), font.bold ? R"( font-weight="bold")" : "", escape_xml(text));
}

void Svg::shape(std::string_view element, std::string_view geometry, const Paint& paint) {
  markup_ += fmt::format(R"(<{} {} fill="{}")", element, geometry, escape_xml(paint.fill));
  if (paint.stroke != palette::kNone) {
    markup_ += fmt::format(R"( stroke="{}" stroke-width="{:g}")", escape_xml(paint.stroke),
                           paint.stroke_width);
  }
  if (paint.opacity != 1) markup_ += fmt::format(R"( opacity="{:.2f}")", paint.opacity);
  if (!paint.dashes.empty()) {
    markup_ += fmt::format(R"( stroke-dasharray="{}")", escape_xml(paint.dashes));
  }
  markup_ += "/>\n";
}

}  // namespace kiansom::cli
