// Prints numbers in their shortest and in a long form, and reads them back.
#include "double-conversion/double-conversion.h"
#include <cstdio>
#include <cstdlib>

using namespace double_conversion;

int main(int, char **argv) {
  const auto &printer = DoubleToStringConverter::EcmaScriptConverter();
  StringToDoubleConverter reader(0, 0, 0, "inf", "nan");
  long total = 0;
  for (int i = 1; i < 120000 * std::atoi(argv[1]); i++) {
    char text[128];
    StringBuilder builder(text, sizeof text);
    double number = 1e-9 * i * i / 7;
    i % 8 ? printer.ToShortest(number, &builder)
          : printer.ToPrecision(number, 25, &builder);
    int length = builder.position(), used = 0;
    total += length + (reader.StringToDouble(builder.Finalize(), length,
                                             &used) == number);
  }
  std::printf("%ld\n", total);
}
