// Comes before each of our files. With it the iterators of arrays and string views are pointers,
// as in GCC's library, so that code which compiles for the command compiles for the site too.
#pragma once

#include <version>

#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
