kiansom_library(engine_xingshen
  SOURCES game.cpp move_parser.cpp moves.cpp narration.cpp notation.cpp perft.cpp record.cpp
          record_reader.cpp record_scanner.cpp record_tags.cpp record_writer.cpp rule_file.cpp
          rules.cpp sanmill.cpp
          position_check.cpp stone_lists.cpp stone_lists_parser.cpp
  PUBLIC engine_common)
