kiansom_library(xingshen_proof
  SOURCES book.cpp book_builder.cpp book_file.cpp certificate.cpp endings.cpp known_proofs.cpp
          plain_proof.cpp promise_weights.cpp solver.cpp wide_search.cpp
          wide_search_avx2.cpp wide_search_avx512.cpp
  PUBLIC xingshen_tree)
# Each compiles the same templates for its own instruction set.
set_source_files_properties(wide_search_avx2.cpp wide_search_avx512.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
