#!/bin/bash
# A source page says which labels reached a line, as text.
# shellcheck source=test/end-to-end/labels/labels.bash
. "$(dirname "$0")/labels.bash"

# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

write_shapes
profcc shapes.c -o shapes
run_shapes
LLVMPROF_LABEL='</script><b>' ./shapes 1
LLVMPROF_LABEL='strip' ./shapes 1
profread html -o report
browse <<'END'
page.open("report/source/*", "#line=12")
expect(page.texts("section[aria-label='Reached by 2 labels'] .item > span"), "strip|6|</script><b>|3")
END
