kiansom_commands(app_common
  SOURCES chart.cpp json.cpp prose.cpp svg.cpp table.cpp
  PUBLIC search_common nlohmann_json::nlohmann_json)
