kiansom_commands(xingshen_cli
  SOURCES advise_command.cpp analyse_command.cpp analysis_json.cpp analysis_text.cpp
          bench_command.cpp board_picture.cpp board_text.cpp book_command.cpp book_exports.cpp
          game_options.cpp heat_map.cpp position_commands.cpp proof_options.cpp search_options.cpp
          solve_command.cpp study_command.cpp tablebase_command.cpp train_command.cpp
  PUBLIC cli_common xingshen_analysis)

kiansom_add_folders()
