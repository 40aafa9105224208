#define CATCH_CONFIG_RUNNER
#include "test/unit/Catch.h"

int main(int Count, char **Arguments) {
  return Catch::Session().run(Count, Arguments);
}
