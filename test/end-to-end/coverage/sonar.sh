#!/bin/bash
# SonarQube's generic format has each line, with its branches, under the file's path in the project.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

mkdir 'a&b'
(cd 'a&b' && write_sign)
git init --quiet
run_program profcc 'a&b/sign.c'
profread export --format=sonar -o sonar.xml
expect "$(xmllint --noblanks --c14n sonar.xml | sed 's/<\/[a-zA-Z]*>//g')" \
  '<coverage version="1"><file path="a&amp;b/sign.c">'"$(printf '<lineToCover %s>' \
    'covered="true" lineNumber="1"' 'branchesToCover="2" covered="true" coveredBranches="1" lineNumber="2"' \
    'covered="false" lineNumber="3"' 'covered="true" lineNumber="4"')"
