// The one way that pictures are drawn. All text is escaped, so users' names stay text.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kiansom::cli {

// Colours that all pictures share, and that print well.
namespace palette {
inline constexpr std::string_view kNone = "none";
inline constexpr std::string_view kPaper = "#ffffff";
inline constexpr std::string_view kInk = "#2b2622";
inline constexpr std::string_view kMuted = "#756c62";
inline constexpr std::string_view kRule = "#d9d2c7";
inline constexpr std::string_view kAccent = "#b5402a";
}  // namespace palette

struct Xy {
  double x = 0;
  double y = 0;
};

struct Paint {
  std::string_view fill = palette::kNone;
  std::string_view stroke = palette::kNone;
  double stroke_width = 1;
  double opacity = 1;
  std::string_view dashes;  // such as "4 3"
};

enum class Anchor { kStart, kMiddle, kEnd };

struct Font {
  double size = 14;
  Anchor anchor = Anchor::kStart;
  std::string_view colour = palette::kInk;
  bool bold = false;
};

inline constexpr double kPixelsPerMillimetre = 96 / 25.4;

// A picture for print states its size in millimetres. Its coordinates are pixels all the same.
enum class Medium { kScreen, kPrint };

class Svg {
 public:
  Svg(double width, double height, std::string_view title, Medium medium = Medium::kScreen);

  void line(Xy from, Xy to, const Paint& paint);
  void polyline(std::span<const Xy> points, const Paint& paint);
  void polygon(std::span<const Xy> points, const Paint& paint);
  void path(std::string_view commands, const Paint& paint);
  void circle(Xy centre, double radius, const Paint& paint);
  void rectangle(Xy corner, Xy size, const Paint& paint, double corner_radius = 0);
  // The text is centred vertically on `at`.
  void text(Xy at, std::string_view text, const Font& font = {});

  [[nodiscard]] std::string document() const { return markup_ + "</svg>\n"; }

 private:
  void shape(std::string_view element, std::string_view geometry, const Paint& paint);

  std::string markup_;
};

}  // namespace kiansom::cli
