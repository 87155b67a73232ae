# A project as the released versions let people write it. scripts/check-package builds it against an
# installed tree.
cmake_minimum_required(VERSION 3.22)
project(CheckReleased LANGUAGES CXX)
find_package(Kiansom 0.1 REQUIRED)

# Each released header, alone in a source file.
file(STRINGS ../released_headers.txt headers)
list(TRANSFORM headers REPLACE " .*" "")
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include \"${header}\"\n")
  list(APPEND sources ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()
add_library(headers OBJECT ${sources})
target_link_libraries(headers PRIVATE Kiansom::search)

# Each released target, as the only library of a program that needs one of its functions.
function(link target header function)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT
    "#include \"${header}\"\nauto* needed = &kiansom::${function};\nint main() {}\n")
  add_executable(links_${target} ${PROJECT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(links_${target} PRIVATE Kiansom::${target})
endfunction()

link(analysis search/analysis/benchmark.h xingshen::run_benchmark)
link(coach search/coach/review.h xingshen::review_game)
link(engine engine/shuanglu/rules_file.h shuanglu::load_rules)
link(engine_common engine/common/text.h did_you_mean)
link(engine_sanliujiu engine/sanliujiu/catalogue.h sanliujiu::builtin_game)
link(engine_shuanglu engine/shuanglu/rules_file.h shuanglu::load_rules)
link(learning search/learning/training.h xingshen::train_weights)
link(match search/match/match.h xingshen::play_match)
link(record engine/record/record.h xingshen::record_text)
link(search search/analysis/benchmark.h xingshen::run_benchmark)
link(search_common search/common/packing.h checksummed_frame)
link(search_sanliujiu search/sanliujiu/fairness.h sanliujiu::assess)
link(search_shuanglu search/shuanglu/contest.h shuanglu::run_contest)
link(solver search/solver/book_builder.h xingshen::check_against_children)
link(tablebase search/tablebase/build.h xingshen::build_tables)
link(xingshen_engine engine/xingshen/rule_file.h xingshen::load_rules)
link(xingshen_search search/xingshen/parallel_perft.h xingshen::parallel_perft)
