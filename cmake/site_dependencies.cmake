# What dependencies.cmake finds, for WebAssembly. Libraries that are all header come from the
# system; the others are compiled from the sources in KIANSOM_SITE.
enable_language(C)
add_compile_options(-fwasm-exceptions -msimd128 -mssse3)
add_link_options(-fwasm-exceptions)

# Through links, because the rest of /usr/include is for another processor.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name eigen3/Eigen fmt nlohmann toml++ xxhash.h)
  cmake_path(GET name FILENAME link)
  file(CREATE_LINK /usr/include/${name} ${headers}/${link} SYMBOLIC)
endforeach()

# site_headers(TARGET [DEFINITION...])
function(site_headers name)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${headers})
  target_compile_definitions(${name} INTERFACE ${ARGN})
endfunction()

site_headers(Eigen3::Eigen EIGEN_DONT_VECTORIZE)  # it would ask for MMX
site_headers(fmt::fmt FMT_HEADER_ONLY)
site_headers(nlohmann_json::nlohmann_json)
site_headers(PkgConfig::xxhash XXH_INLINE_ALL)
site_headers(tomlplusplus::tomlplusplus)

# site_library(NAME FOLDER ALIASES target... SOURCES pattern...)
function(site_library name folder)
  cmake_parse_arguments(arg "" "" "ALIASES;SOURCES" ${ARGN})
  list(TRANSFORM arg_SOURCES PREPEND ${KIANSOM_SITE}/${folder}/)
  file(GLOB sources ${arg_SOURCES})
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 20)
  target_compile_options(${name} PRIVATE -w)
  target_include_directories(${name} SYSTEM PUBLIC ${KIANSOM_SITE}/${folder})
  foreach(alias IN LISTS arg_ALIASES)
    add_library(${alias} ALIAS ${name})
  endforeach()
endfunction()

set(abseil_parts
  base/internal/raw_logging base/internal/throw_delegate container/internal/raw_hash_set
  hash/internal/city hash/internal/hash hash/internal/low_level_hash numeric/int128 strings/ascii
  strings/charconv strings/escaping strings/internal/charconv_bigint strings/internal/charconv_parse
  strings/internal/escaping strings/internal/memutil strings/match strings/numbers strings/str_cat
  strings/str_replace strings/str_split strings/string_view)
list(TRANSFORM abseil_parts REPLACE "(.+)" "absl/\\1.cc")
site_library(abseil abseil
  ALIASES absl::flat_hash_map absl::inlined_vector absl::strings SOURCES ${abseil_parts})
site_library(unibreak libunibreak/src ALIASES PkgConfig::unibreak
  SOURCES eastasianwidthdef.c emojidef.c linebreak*.c unibreak*.c)
site_library(utf8proc utf8proc ALIASES PkgConfig::utf8proc SOURCES utf8proc.c)
site_library(zstd libzstd/lib ALIASES PkgConfig::zstd
  SOURCES common/*.c compress/*.c decompress/*.c)
