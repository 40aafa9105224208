#!/bin/bash
# The pages work in Firefox too. It is slow to start, so this runs only the test that
# uses most of both pages. For all: TEST_BROWSER=firefox ctest --test-dir build -R html/
TEST_BROWSER=firefox exec bash "$(dirname "$0")/back.sh"
