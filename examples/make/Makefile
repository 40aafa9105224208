# An ordinary makefile. To profile its program:
#
#   make CC=profcc && ./primes && profread

CFLAGS = -O2
CPPFLAGS = -MMD

primes: main.o libprime.a
	$(CC) $(LDFLAGS) $^ -o $@

libprime.a: prime.o
	$(AR) rcs $@ $^

clean:
	$(RM) primes *.o *.a *.d llvmprof.out

.PHONY: clean
-include *.d
