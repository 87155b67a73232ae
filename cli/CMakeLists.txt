add_subdirectory(app)
add_subdirectory(serve)
add_subdirectory(terminal)

add_executable(kiansom main.cpp)
kiansom_configure(kiansom)
get_property(command_libraries GLOBAL PROPERTY KIANSOM_COMMAND_LIBRARIES)
target_link_libraries(kiansom PRIVATE ${command_libraries})
target_compile_definitions(kiansom PRIVATE KIANSOM_VERSION="${PROJECT_VERSION}")
set_target_properties(kiansom PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program writes these from its own tables of options.
if(KIANSOM_INSTALL AND NOT KIANSOM_SANITIZE)
  add_custom_command(TARGET kiansom POST_BUILD
    COMMAND kiansom manual --lang en > kiansom.1
    COMMAND kiansom completion bash --lang en > completion.bash
    COMMAND kiansom completion fish --lang en > completion.fish
    COMMAND kiansom completion zsh --lang en > completion.zsh
    BYPRODUCTS kiansom.1 completion.bash completion.fish completion.zsh
    VERBATIM)
endif()
