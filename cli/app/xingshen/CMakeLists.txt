kiansom_commands(app_xingshen
  SOURCES analysis_json.cpp analysis_text.cpp board_picture.cpp board_text.cpp game_state.cpp
          heat_map.cpp play_dialogue.cpp puzzle_dialogue.cpp puzzles.cpp requests.cpp
          review_report.cpp routes.cpp session.cpp typed_board.cpp typed_move.cpp
          drill_dialogue.cpp fair_game.cpp repertoire_report.cpp
          paper.cpp puzzle_routes.cpp rules_sheet.cpp sheets.cpp house_rules.cpp record_list.cpp
  PUBLIC app_common xingshen_coach)
