kiansom_commands(app_shuanglu
  SOURCES board_svg.cpp board_text.cpp contest_reports.cpp hint_report.cpp play_dialogue.cpp
          position_reports.cpp review_report.cpp routes.cpp sensitivity.cpp session.cpp setting.cpp
          tournament.cpp
  PUBLIC app_common search_shuanglu)
