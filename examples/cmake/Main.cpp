#include "Towers.h"

#include <cstdio>
#include <cstdlib>

int main(int Count, char **Arguments) {
  int Discs = Count > 1 ? std::atoi(Arguments[1]) : 10;
  Towers Game(Discs);
  Game.moveStack(Discs, 0, 2);
  std::printf("%d discs on the last peg\n", Game.height(2));
  return 0;
}
