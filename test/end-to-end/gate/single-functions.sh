#!/bin/bash
# The limit for one function sees new and renamed ones, but not tiny ones or moved code.
# shellcheck source=test/end-to-end/gate/gate.bash
. "$(dirname "$0")/gate.bash"

main='int main(void) { parse(); tiny(); }'
side old <<<"void tiny(void) { LOOP(1); }
void parse(void) { LOOP(10000); LOOP(10000); } $main"

side tiny <<<"void tiny(void) { LOOP(10); }
void parse(void) { LOOP(10000); LOOP(10000); } $main"
profread diff old.out tiny.out --function-threshold=5 >list
refuses 1 'the cost of tiny grew' diff old.out tiny.out --function-threshold=5 --least-share=0

side moved <<<"void tiny(void) { LOOP(1); } void scan(void) { LOOP(10000); }
void parse(void) { LOOP(10000); scan(); } $main"
profread diff old.out moved.out --function-threshold=5 >list
profread diff moved.out old.out --function-threshold=5 >list

side added <<<"void tiny(void) { LOOP(1); } void check(void) { LOOP(500); }
void parse(void) { LOOP(10000); LOOP(10000); check(); } $main"
refuses 1 'the cost of the new function check grew from 0' diff old.out added.out --function-threshold=5

side renamed <<<"void tiny(void) { LOOP(1); }
void read_all(void) { LOOP(10000); LOOP(12000); } ${main/parse/read_all}"
refuses 1 'the cost of read_all (was parse) grew' diff old.out renamed.out --function-threshold=5
profread diff old.out renamed.out --function-threshold=11 >list
expect "$(query '.functions[0] | [.status, .old_name]' diff old.out renamed.out)" '["renamed","parse"]'
