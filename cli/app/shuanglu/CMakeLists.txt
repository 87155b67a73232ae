kiansom_commands(app_shuanglu
  SOURCES board_json.cpp board_svg.cpp board_text.cpp contest_reports.cpp game_words.cpp
          hint_report.cpp play_dialogue.cpp play_routes.cpp position_reports.cpp review_report.cpp
          routes.cpp rule_words.cpp sensitivity.cpp session.cpp setting.cpp stepwise_game.cpp
          tournament.cpp
  PUBLIC app_common search_shuanglu)
