// Runs a script of calls, objects, strings and sorting in a JavaScript
// interpreter.
#include "mujs.h"
#include <stdio.h>
#include <stdlib.h>

static const char script[] =
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n"
    "function round(seed) {\n"
    "  var words = {}, list = [], total = fib(18);\n"
    "  for (var i = 0; i < 3000; i++) {\n"
    "    var key = 'k' + (i * 7919 + seed) % 501;\n"
    "    words[key] = (words[key] || 0) + 1;\n"
    "    list.push({x: i, y: i * 31 % 97});\n"
    "  }\n"
    "  list.sort(function (a, b) { return a.y - b.y || a.x - b.x; });\n"
    "  return total + list[100].x + JSON.stringify(words).replace(/k\\d+/g, "
    "'w').length;\n"
    "}\n";

int main(int argc, char **argv) {
  if (argc != 2)
    return 2;
  js_State *state = js_newstate(NULL, NULL, 0);
  js_dostring(state, script);
  long total = 0;
  for (int i = 0; i < 2 * atoi(argv[1]); i++) {
    js_getglobal(state, "round");
    js_pushnull(state);
    js_pushnumber(state, i);
    js_call(state, 1);
    total += js_tointeger(state, -1);
    js_pop(state, 1);
  }
  printf("%ld\n", total);
  js_freestate(state);
}
