kiansom_commands(xingshen_cli
  SOURCES advise_command.cpp analyse_command.cpp bench_command.cpp book_command.cpp book_exports.cpp
          game_keeper.cpp game_options.cpp play_command.cpp position_commands.cpp proof_options.cpp
          puzzle_command.cpp review_command.cpp search_options.cpp solve_command.cpp
          study_command.cpp tablebase_command.cpp train_command.cpp
          opening_commands.cpp
  PUBLIC cli_common app_xingshen)

kiansom_add_folders()
