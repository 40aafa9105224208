#!/bin/bash
# Each platform finds its arguments, and counts what runs before main and while exit flushes.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

cat >body <<'END'
__attribute__((constructor)) static void early(void) { work(1); }
__attribute__((destructor)) static void late(void) { work(10); }
static ssize_t flush(void *cookie, const char *bytes, size_t size) { work(size ? 100 : 0); return size; }
int main(int count, char **arguments) {
  fputs("unflushed", fopencookie(0, "w", (cookie_io_functions_t){.write = flush}));
  work(1000);
  return count != 2;
}
END
for platform in aarch64 musl musl-static; do
  build $platform <body
  ./$platform -llvmprof-output $platform.out 7
  expect "$(entries step $platform.out) $(profread --json $platform.out | jq -r '.executions[0].argv[1]')" "1111 7"
done
expect "$(profread --json musl.out | jq -r '.targets[]')" "$(uname -m)-linux-musl"

# musl passes its constructors no arguments, and here there is no /proc to ask.
unshare -rm sh -c 'mount -t tmpfs none /proc; exec ./musl-static -llvmprof-output bare.out 7'
expect "$(entries step bare.out)" 1111
