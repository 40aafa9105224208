#include "Towers.h"

void Towers::moveDisc(int From, int To) {
  --Heights[From];
  ++Heights[To];
}

void Towers::moveStack(int Discs, int From, int To) {
  if (Discs <= 0)
    return;
  int Spare = 3 - From - To;
  moveStack(Discs - 1, From, Spare);
  moveDisc(From, To);
  moveStack(Discs - 1, Spare, To);
}
