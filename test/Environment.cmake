# ctest reads this before it runs any test.
set(ENV{OCLC_VERIFY} 1)
