kiansom_commands(cli_play
  SOURCES play_command.cpp play_session.cpp puzzle_command.cpp review_command.cpp
          review_report.cpp typed_move.cpp
  PUBLIC xingshen_cli xingshen_coach)
