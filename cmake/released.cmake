# Keeps the include paths and target names of released versions working for other projects.

# A line of released_headers.txt is a released path, and then where that header is, if it has moved.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/released_headers.txt)
file(STRINGS cmake/released_headers.txt moved_headers REGEX " ")
foreach(line IN LISTS moved_headers)
  separate_arguments(line)
  list(POP_FRONT line released current)
  file(CONFIGURE OUTPUT released/${released} CONTENT "#include \"${current}\"\n")
endforeach()

kiansom_export(analysis analysis xingshen_analysis)
kiansom_export(coach coach xingshen_coach)
kiansom_export(learning learning xingshen_learning)
kiansom_export(match match xingshen_match)
kiansom_export(record record engine_xingshen)
kiansom_export(solver solver xingshen_proof)
kiansom_export(tablebase tablebase xingshen_tables)
kiansom_export(xingshen_engine xingshen_engine engine_xingshen)
kiansom_export(xingshen_search xingshen_search xingshen_tree)
