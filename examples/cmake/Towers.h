#ifndef TOWERS_H
#define TOWERS_H

/// The towers of Hanoi. All discs start on peg 0.
class Towers {
public:
  explicit Towers(int Discs) : Heights{Discs, 0, 0} {}

  void moveStack(int Discs, int From, int To);
  int height(int Peg) const { return Heights[Peg]; }

private:
  void moveDisc(int From, int To);

  int Heights[3];
};

#endif
