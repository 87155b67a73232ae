kiansom_library(xingshen_tables
  SOURCES batches.cpp build.cpp layer.cpp layer_index.cpp layer_solver.cpp margins.cpp
          seeding.cpp slice_values.cpp sparse_pass.cpp summary.cpp table_file.cpp table_job.cpp
          tablebase.cpp value_map.cpp value_map_builder.cpp verify.cpp
  PUBLIC engine_xingshen search_common
  PRIVATE PkgConfig::xxhash)
